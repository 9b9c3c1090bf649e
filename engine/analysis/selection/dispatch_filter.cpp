#include "engine/analysis/selection/dispatch_filter.h"

#include <algorithm>

#include "engine/analysis/kernels/kernel_name.h"
#include "engine/base/text.h"

namespace ks {

DispatchFilter::DispatchFilter(const Filter& filter, const Dataset& data) {
  constexpr std::size_t most_wanted_words = 63;
  for (const auto word : split_words(filter.text())) {
    Filter term(word);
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
  while (measurements_.size() < data.measurements.size()) {
    const Measurement& measurement = data.measurements[measurements_.size()];
    measurements_.push_back(match([&](const Filter& term) { return term.matches(measurement); }));
  }
}

}  // namespace ks
