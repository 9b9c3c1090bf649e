// A comparison as a comment for a pull request.
#pragma once

#include <string>

#include "engine/analysis/compare/comparison.h"

namespace ks {

/// GitHub refuses a comment of more than 65,536 characters. This leaves room for a few words around ours.
inline constexpr std::size_t most_comment_bytes = 64000;

/// The summary first, the failed and changed rows next, and the rest folded. Where that would pass
/// `most_bytes`, the least important rows go, and the comment says how many.
std::string pull_request_markdown(const Comparison& comparison, std::size_t most_bytes = most_comment_bytes);

}  // namespace ks
