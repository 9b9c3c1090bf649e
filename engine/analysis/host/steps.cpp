#include "engine/analysis/host/steps.h"

#include <algorithm>
#include <array>
#include <map>

#include "engine/base/text.h"

namespace ks {
namespace {

constexpr std::string_view pytorch_step_stem = "profilerstep";

/// Lower case, without the number and the marks between words.
std::string step_stem(std::string_view name) {
  constexpr std::size_t longest = 40;
  if (name.size() > longest) return {};
  std::string stem = to_lower(name.substr(0, name.find_last_not_of("0123456789") + 1));
  std::erase_if(stem, [](char c) { return std::string_view(" _-#:=").find(c) != std::string_view::npos; });
  return stem;
}

/// Of one device or host: PyTorch's steps, or else those that cover the most time, and so not the "step" of
/// an optimizer within an "iteration".
struct StepCandidate {
  std::pair<bool, Nanoseconds> rank{false, -1};
  std::vector<StepMarks::Step> steps;
};

std::map<std::string, StepCandidate> step_candidates(const DispatchTable& table) {
  std::vector<std::string> stems;
  stems.reserve(table.names.size());
  for (const std::string& name : table.names.values())
    stems.push_back(is_step_name(name) ? step_stem(name) : "");
  if (std::ranges::all_of(stems, &std::string::empty)) return {};

  std::map<std::pair<LaneId, std::string_view>, std::vector<StepMarks::Step>> groups;
  table.for_each([&](const Dispatch& row) {
    const std::string& stem = stems[index_of(row.name)];
    if (!stem.empty() && table.activity(row) == Activity::range && row.measurement == MeasurementId::none)
      groups[{row.lane, stem}].push_back({row.name, {row.begin, row.end}});
  });
  std::map<std::string, StepCandidate> best;
  for (auto& [key, steps] : groups) {
    std::ranges::stable_sort(steps, {}, [](const StepMarks::Step& step) { return step.span.begin; });
    StepCandidate candidate{{key.second == pytorch_step_stem, 0}};
    for (const StepMarks::Step& step : steps) {
      // One that overlaps the last by a rounding is the next, and one that lies within it is none.
      if (!candidate.steps.empty() && step.span.end <= candidate.steps.back().span.end) continue;
      if (!candidate.steps.empty())
        candidate.steps.back().span.end = std::min(candidate.steps.back().span.end, step.span.begin);
      candidate.steps.push_back(step);
      candidate.rank.second = saturating_sum(candidate.rank.second, step.span.length());
    }
    StepCandidate& known = best[table.lanes[key.first].device];
    if (candidate.rank > known.rank) known = std::move(candidate);
  }
  return best;
}

}  // namespace

bool is_step_name(std::string_view name) {
  static constexpr auto stems = std::to_array<std::string_view>(
      {pytorch_step_stem, "step", "trainstep", "trainingstep", "iter", "iteration"});
  return std::ranges::find(stems, step_stem(name)) != stems.end();
}

StepMarks::StepMarks(const DispatchTable& table) : series_of_lane_(table.lanes.size()) {
  constexpr std::string_view host = "Host";
  // "rank 1 Host" speaks for "rank 1 GPU 0".
  std::map<std::string, std::size_t, std::less<>> by_process;
  std::map<std::string, std::size_t> by_device;
  for (auto& [owner, candidate] : step_candidates(table)) {
    const bool is_host = owner.ends_with(host);
    (is_host ? by_process[owner.substr(0, owner.size() - host.size())] : by_device[owner]) = series_.size();
    series_.push_back({std::move(candidate.steps), is_host});
  }
  for (std::size_t i = 0; i < series_of_lane_.size(); ++i) {
    const std::string& device = table.lanes.values()[i].device;
    if (const auto own = by_device.find(device); own != by_device.end()) series_of_lane_[i] = own->second;
    for (std::size_t length = 0; length < device.size() && !by_process.empty(); ++length) {
      const auto process = by_process.find(std::string_view(device).substr(0, length));
      if (process != by_process.end()) series_of_lane_[i] = process->second;
    }
  }
}

std::optional<std::size_t> StepMarks::step_of(const Dispatch& row) const {
  const Series& series = series_[series_of_lane_[index_of(row.lane)]];
  const Nanoseconds time = series.is_on_host && row.queued != unknown_time ? row.queued : row.begin;
  const auto after =
      std::ranges::upper_bound(series.steps, time, {}, [](const Step& step) { return step.span.begin; });
  if (after == series.steps.begin() || time > std::prev(after)->span.end) return std::nullopt;
  return static_cast<std::size_t>(after - series.steps.begin()) - 1;
}

}  // namespace ks
