// After the timed rounds, reads the hardware counters of the rows that differ.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>

#include "engine/model/counter_metrics.h"
#include "engine/protocol/messages.h"

namespace ks {

class CounterPass {
 public:
  using Counter = std::function<protocol::Counted(const protocol::Count&)>;
  /// Gets Dataset::later_kernel_metrics.
  using Publisher = std::function<void(std::map<MeasurementId, KernelMetrics>)>;

  /// Notes the pairs of one configuration that differ: each build and the first, or else each offset type
  /// and the first. `ids` are those that the results have in the file.
  void consider(const protocol::Measure& request, const Dataset& results, std::span<const MeasurementId> ids,
                const protocol::Open& settings);

  /// The largest slowdown goes first, and the others follow while they fit in `budget_s`. Returns why the
  /// counters could not be read, if so.
  std::optional<std::string> run(const Counter& count, const Publisher& publish, double budget_s);

 private:
  struct Subject {
    MeasurementId id;
    protocol::Candidate candidate;
    /// In the order of their launches.
    std::vector<std::string> kernels;
  };
  struct Pair {
    std::uint32_t unit;
    std::array<Subject, 2> sides;
  };

  std::multimap<std::pair<bool, double>, Pair, std::greater<>> pairs_;
};

/// Adds up the launches of each kernel. Empty unless there is one for each name.
KernelMetrics counters_by_kernel(std::span<const std::string> kernels,
                                 std::span<const CounterValues> launches);

}  // namespace ks
