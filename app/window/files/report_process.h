// Writes a report from any thread. Qt draws charts only on a GUI thread, so `kernelscope report` lends its
// own.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

#include "engine/model/dataset.h"

namespace ks {

/// The data carries the filter and all settings. `usual_title` applies unless they hold one.
/// Throws Error or Cancelled, and then leaves any earlier report whole.
void write_report_in_child(Dataset data, const std::string& usual_title, const std::filesystem::path& file,
                           const std::stop_token& stop);

}  // namespace ks
