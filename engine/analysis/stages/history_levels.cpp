#include "engine/analysis/stages/history_levels.h"

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"

namespace ks {

HistoryLevels::HistoryLevels(const Dataset& data, const std::optional<Margin>& margin, const Filter& filter) {
  for (const auto& [id, stage] : data.stages) {
    if (!stage.is_finished) continue;
    for (const ComparedRow& row : (comparisons_[id] = compare_stage(data, id, margin, filter)).rows)
      add(row, stage.builds.front());
    if (!stage.repeats) continue;
    const auto repeated = levels_.find(data.stages.at(*stage.repeats).builds.back());
    if (repeated != levels_.end()) levels_[stage.builds.back()] = repeated->second;
  }
  std::map<std::string, std::size_t> counts;
  std::size_t most = 0;
  for (const auto& build : levels_) {
    for (const auto& row : build.second) most = std::max(most, ++counts[row.first]);
  }
  for (const auto& [row, count] : counts) {
    if (count == most) common_rows_.insert(row);
  }
}

void HistoryLevels::add(const ComparedRow& row, const BuildLabel& baseline) {
  if (row.ref.time_s.value_or(0) <= 0) return;
  const std::string key = row_key(row.benchmark, row.axes);
  const BuildMark mark = mark_of(row);
  const double ratio = 1 + row.change();
  const Level* known = row.estimate ? find(row.build, key) : nullptr;
  const double anchor_ratio = known != nullptr ? known->ratio / ratio : 1;
  const auto [entry, is_new] = levels_[baseline].try_emplace(key);
  if (is_new) entry->second = {anchor_ratio, row.ref.time_s.value_or(0), {{{}, {row.ref.id, mark.label}}}};
  if (!row.estimate) return;
  Level& level = levels_[row.build][key];
  // Moving a build that others were placed by would move it against them.
  if (known == nullptr) level = {entry->second.ratio * ratio, row.cmp.time_s.value_or(0)};
  level.marks[baseline] = level.marks[{}] = mark;
}

const HistoryLevels::Level* HistoryLevels::find(const BuildLabel& build, const std::string& row) const {
  const auto own = levels_.find(build);
  if (own == levels_.end()) return nullptr;
  const auto found = own->second.find(row);
  return found == own->second.end() ? nullptr : &found->second;
}

std::vector<BuildMark> HistoryLevels::marks(const BuildLabel& build, const BuildLabel& reference) const {
  std::vector<BuildMark> marks;
  for (const std::string& row : common_rows_) {
    const Level* own = find(build, row);
    const Level* base = find(reference, row);
    if (own == nullptr || base == nullptr) continue;
    const auto paired = own->marks.find(reference);
    const BuildMark& any = own->marks.at({});
    marks.push_back(paired != own->marks.end()
                        ? paired->second
                        : BuildMark{any.measurement, any.label, own->ratio / base->ratio - 1});
  }
  return marks;
}

std::optional<double> HistoryLevels::time_of(const BuildLabel& build) const {
  double logs = 0;
  for (const std::string& row : common_rows_) {
    const Level* own = find(build, row);
    if (own == nullptr) return std::nullopt;
    logs += std::log(own->time_s);
  }
  return common_rows_.empty() ? std::nullopt
                              : std::optional(std::exp(logs / static_cast<double>(common_rows_.size())));
}

std::string HistoryLevels::describe_rows() const {
  if (common_rows_.size() > 1)
    return "Geometric mean of " + count_of(common_rows_.size(), "configuration") + ", and a mark for each,";
  for (const auto& build : levels_) {
    if (const Level* level = common_rows_.empty() ? nullptr : find(build.first, *common_rows_.begin()))
      return level->marks.at({}).label;
  }
  return {};
}

}  // namespace ks
