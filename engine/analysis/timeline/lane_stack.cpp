#include "engine/analysis/timeline/lane_stack.h"

#include <vector>

namespace ks {

bool LaneStack::merge_late(const DispatchTable& table, std::size_t allowance) {
  if (late_.empty()) return true;
  std::vector<std::size_t> kept;
  std::size_t redone_count = 0;
  for (const Track& track : tracks_) {
    kept.push_back(track.count_beginning_before(table, late_.earliest()));
    redone_count += track.size() - kept.back();
  }
  if (!late_.is_worth_redoing(redone_count, allowance)) return false;

  std::vector<Interval> redone;
  redone.reserve(redone_count);
  for (std::size_t depth = 0; depth < tracks_.size(); ++depth) {
    Track& track = tracks_[depth];
    for (std::size_t i = kept[depth]; i < track.size(); ++i) redone.push_back(track.at(table, i));
    track.truncate(table, kept[depth]);
  }
  while (!tracks_.empty() && tracks_.back().empty()) tracks_.pop_back();
  for (const Interval& interval : late_.merged_with(std::move(redone))) {
    place(table, table[interval.begin_row], interval.begin_row);
  }
  return true;
}

void LaneStack::seal(const DispatchTable& table) {
  for (Track& track : tracks_) track.seal(table);
}

}  // namespace ks
