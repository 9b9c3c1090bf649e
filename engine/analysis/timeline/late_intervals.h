// Intervals that arrived after later ones, and wait to be merged in.
#pragma once

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/analysis/timeline/track.h"

namespace ks {

/// Merging means redoing a track from the earliest late interval on. Waiting until the late ones are a fair
/// share of that work keeps any order of arrival at O(n log n).
class LateIntervals {
 public:
  void add(const Interval& interval) {
    intervals_.push_back(interval);
    earliest_ = std::min(earliest_, interval.begin);
  }

  bool empty() const { return intervals_.empty(); }
  Nanoseconds earliest() const { return earliest_; }
  /// Whether to merge now, at the cost of redoing `count` intervals, when `allowance` of them are free.
  bool is_worth_redoing(std::size_t count, std::size_t allowance) const {
    return count <= std::max(allowance, intervals_.size() * 2);
  }

  /// Empties the list. Of two intervals that begin together, the longer comes first.
  std::vector<Interval> merged_with(std::vector<Interval> others) {
    const auto is_earlier = [](const Interval& a, const Interval& b) {
      return std::tie(a.begin, b.end, a.begin_row) < std::tie(b.begin, a.end, b.begin_row);
    };
    for (auto* list : {&others, &intervals_}) {
      if (!std::ranges::is_sorted(*list, is_earlier)) std::ranges::stable_sort(*list, is_earlier);
    }
    const auto count = static_cast<std::ptrdiff_t>(others.size());
    others.insert(others.end(), intervals_.begin(), intervals_.end());
    *this = {};
    std::ranges::inplace_merge(others, others.begin() + count, is_earlier);
    return others;
  }

 private:
  std::vector<Interval> intervals_;
  Nanoseconds earliest_ = max_time;
};

}  // namespace ks
