#include "engine/analysis/selection/dispatch_filter.h"

#include <algorithm>

#include "engine/analysis/kernels/kernel_name.h"

namespace ks {

std::string device_text(const Dataset& data, const Lane& lane) {
  return data.devices.size() == 1 ? lane.device + ", " + data.devices.front().name : lane.device;
}

DispatchFilter::DispatchFilter(const Filter& filter, const Dataset& data) {
  constexpr std::size_t most_wanted_words = 63;
  for (Filter& term : filter.words()) {
    // Exclusions and axis tests are the terms that an empty name passes.
    const bool is_wanted = !term.matches_kernel("") && wanted_.size() < most_wanted_words;
    (is_wanted ? wanted_ : conditions_).push_back(std::move(term));
  }
  extend(data);
}

template <class Test>
DispatchFilter::Match DispatchFilter::match(Test test) const {
  Match result{0, std::ranges::all_of(conditions_, test)};
  for (std::size_t i = 0; i < wanted_.size(); ++i) {
    if (test(wanted_[i])) result.words |= 1ULL << i;
  }
  return result;
}

void DispatchFilter::extend(const Dataset& data) {
  if (empty()) return;
  while (names_.size() < data.dispatches.names.size()) {
    const std::string name = full_kernel_name(data.dispatches.names.values()[names_.size()]);
    names_.push_back(match([&](const Filter& term) { return term.matches_kernel(name); }));
  }
  while (lanes_.size() < data.dispatches.lanes.size()) {
    const std::string device = device_text(data, data.dispatches.lanes.values()[lanes_.size()]);
    const auto passes = [&](const Filter& term) { return term.matches_device(device); };
    lanes_.push_back({0, std::ranges::all_of(conditions_, passes)});
  }
  while (measurements_.size() < data.measurements.size()) {
    const Measurement& measurement = data.measurements[measurements_.size()];
    measurements_.push_back(match([&](const Filter& term) { return term.matches(measurement); }));
  }
}

}  // namespace ks
