// A task's title, progress and Cancel button. It appears only once the task has taken a moment.
#pragma once

#include <QWidget>

#include "app/window/common/slow_task.h"

namespace ks {

QWidget* make_task_strip(SlowTask& task, const char* name);

}  // namespace ks
