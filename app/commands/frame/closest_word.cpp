#include "app/commands/frame/closest_word.h"

#include <algorithm>

#include "engine/base/text.h"

namespace ks {
namespace {

/// Counts a swap of neighbours as one edit.
std::size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& best = edits[i][j];
      best = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min(std::min(edits[i - 1][j], edits[i][j - 1]) + 1,
                      edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, edits[i - 2][j - 2] + 1);
      }
    }
  }
  return edits.back().back();
}

}  // namespace

std::optional<std::string> closest_word(const std::string& word, const std::vector<std::string>& candidates) {
  const std::string lower = to_lower(word);
  std::optional<std::string> closest;
  std::size_t fewest = lower.size() > 4 ? 3 : 2;
  for (const std::string& candidate : candidates) {
    const bool begins = lower.size() > 2 && candidate.starts_with(lower);
    const std::size_t edits = begins ? 1 : edit_distance(lower, candidate);
    if (edits >= fewest) continue;
    fewest = edits;
    closest = candidate;
  }
  return closest;
}

}  // namespace ks
