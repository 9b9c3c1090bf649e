// Reads the counts, launch details and process labels of Chrome trace events.
#pragma once

#include <optional>
#include <string_view>

#include "engine/import/traces/chrome/chrome_event.h"
#include "engine/model/dispatch.h"

namespace ks {

/// Tools that rewrite JSON may turn 128 into 128.0.
std::optional<std::uint64_t> chrome_count(std::string_view text);

Launch chrome_launch(const ChromeArguments& arguments, Activity activity);

/// Tools that merge the traces of several ranks put a label before each process id: "[TP01] 812" gives
/// "TP01". Empty for a plain id.
std::string_view chrome_rank_label(std::string_view process);

}  // namespace ks
