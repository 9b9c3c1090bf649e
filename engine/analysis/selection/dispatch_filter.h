// The shared filter, applied to dispatches at the cost of two look-ups a row.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

/// What `Device=` is tested against for a lane: its own name, and the model where the data has just one.
std::string device_text(const Dataset& data, const Lane& lane);

/// A word may be found in a dispatch's demangled name or in the measurement it belongs to, and an excluded
/// word in neither. An axis test applies to dispatches that belong to a measurement. For the others,
/// `Device=` tests the lane.
class DispatchFilter {
 public:
  /// Lets everything pass.
  DispatchFilter() = default;
  DispatchFilter(const Filter& filter, const Dataset& data);

  /// Takes in the names and measurements that were appended to the data.
  void extend(const Dataset& data);

  bool empty() const { return wanted_.empty() && conditions_.empty(); }
  bool passes(const Dispatch& row) const {
    if (empty()) return true;
    const Match name = names_[index_of(row.name)];
    const Match owner = row.measurement == MeasurementId::none ? lanes_[index_of(row.lane)]
                                                               : measurements_[index_of(row.measurement)];
    return name.is_allowed && owner.is_allowed && (name.words | owner.words) == (1ULL << wanted_.size()) - 1;
  }

 private:
  struct Match {
    std::uint64_t words = 0;  ///< Bit i: wanted word i was found.
    bool is_allowed = true;
  };

  template <class Test>
  Match match(Test test) const;

  std::vector<Filter> wanted_;
  std::vector<Filter> conditions_;
  std::vector<Match> names_;
  std::vector<Match> measurements_;
  std::vector<Match> lanes_;
};

}  // namespace ks
