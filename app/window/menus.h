// Lays the actions out as menus and a tool bar.
#pragma once

#include <QMainWindow>

#include "app/window/actions.h"
#include "app/window/common/dialogs.h"
#include "app/window/files/recent_files.h"

namespace ks {

void add_menus(QMainWindow& window, const Actions& actions, RecentFiles& recent,
               const PathChosen& open_recent);
void add_tool_bar(QMainWindow& window, const Actions& actions, QWidget* filter_box, QWidget* filter_remark);

}  // namespace ks
