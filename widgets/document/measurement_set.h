// A set of measurements as one bit each, which stays quick when a million rows are selected at once.
#pragma once

#include <span>
#include <vector>

#include "engine/model/dispatch.h"

namespace ks {

class MeasurementSet {
 public:
  MeasurementSet() = default;
  explicit MeasurementSet(std::span<const MeasurementId> ids) {
    for (const MeasurementId id : ids) insert(id);
  }

  /// Returns whether it was added. `none` never is.
  bool insert(MeasurementId id) {
    if (id == MeasurementId::none || contains(id)) return false;
    if (index_of(id) >= bits_.size()) bits_.resize(2 * index_of(id) + 1);
    bits_[index_of(id)] = true;
    ++size_;
    return true;
  }
  bool contains(MeasurementId id) const { return index_of(id) < bits_.size() && bits_[index_of(id)]; }
  std::size_t size() const { return size_; }

 private:
  std::vector<bool> bits_;
  std::size_t size_ = 0;
};

}  // namespace ks
