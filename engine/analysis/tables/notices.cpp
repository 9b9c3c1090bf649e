#include "engine/analysis/tables/notices.h"

#include <fmt/format.h>

#include <set>

#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"

namespace ks {

std::string progress_notice(const Dataset& data) {
  const std::size_t pending = data.pending.value_or(0);
  if (pending == 0) return "Run in progress: more results may follow.";
  return fmt::format("Run in progress: {} {} still to be made.", count_of(pending, "measurement"),
                     pending == 1 ? "is" : "are");
}

std::string filter_notice(const Filter& filter) {
  return filter.empty() ? "" : fmt::format("Filtered by “{}”.", elide(filter.text(), 240));
}

std::string stand_in_notice(const MeasurementRefs& measurements) {
  std::set<std::string> benchmarks;
  std::set<std::string_view> reasons;
  for (const Measurement* measurement : measurements) {
    if (measurement->stand_in.empty() || measurement->outcome != Outcome::measured) continue;
    benchmarks.insert(elide(measurement->benchmark, 60));
    reasons.insert(measurement->stand_in);
  }
  if (benchmarks.empty()) return {};
  const std::string reason = elide(first_line_of(*reasons.begin()), 160);
  return fmt::format("Results of {} come from a stand-in for the library's public call{} {}{}",
                     list_in_words({benchmarks.begin(), benchmarks.end()}),
                     reasons.size() > 1 ? ", such as:" : ":", reason, reason.ends_with('.') ? "" : ".");
}

}  // namespace ks
