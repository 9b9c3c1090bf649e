// A comparison as a comment for a pull request.
#pragma once

#include <string>
#include <string_view>

#include "engine/analysis/compare/comparison.h"

namespace ks {

/// The overall change first, then `notice`, the main findings with `cause`, and the ten rows that matter
/// most, which together fit on a screen. The rest is folded. Where that would pass GitHub's limit, the least
/// important rows go, and the comment says how many.
std::string pull_request_markdown(const Comparison& comparison, std::string_view notice = {},
                                  const std::string& cause = {});

}  // namespace ks
