// Writes a report from any thread. Qt draws charts only on a GUI thread, so `kernelscope report` lends its
// own.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

#include "engine/model/dataset.h"

namespace ks {

/// The data carries the filter and the view settings.
/// Throws Error or Cancelled, and then leaves any earlier report whole.
void write_report_in_child(const Dataset& data, const std::string& title, const std::filesystem::path& file,
                           const std::stop_token& stop);

}  // namespace ks
