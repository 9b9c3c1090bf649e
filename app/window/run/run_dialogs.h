// The dialogs that come before a job: which program to trace, and whether to trust a file's request.
#pragma once

#include <QString>
#include <functional>
#include <string>
#include <vector>

#include "engine/jobs/record/record_scope.h"
#include "engine/plan/run_request.h"

class QWidget;

namespace ks {

/// The command is never empty.
void choose_program(
    QWidget& window,
    const std::function<void(const std::vector<std::string>&, RecordScope, CounterUse)>& chosen);

/// Shows everything that the request would compile and start. Cancel is the default.
void review_request(QWidget& window, const RunRequest& request, const QString& question, const QString& verb,
                    const std::function<void()>& accepted);

}  // namespace ks
