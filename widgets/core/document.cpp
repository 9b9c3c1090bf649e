#include "widgets/core/document.h"

namespace ks {

std::shared_ptr<const Dataset> Document::snapshot() const {
  if (!snapshot_) snapshot_ = std::make_shared<const Dataset>(data_);
  return snapshot_;
}

void Document::reset(Dataset data) {
  data_ = std::move(data);
  snapshot_.reset();
  selection_ = {};
  emit replaced();
  emit selection_changed();
}

void Document::append(const std::vector<Dataset>& batches) {
  if (batches.empty()) return;
  bool measurements_changed = false;
  for (const Dataset& batch : batches) {
    data_.append(batch);
    measurements_changed = measurements_changed || !batch.measurements.empty();
  }
  snapshot_.reset();
  emit appended(measurements_changed);
}

void Document::set_filter(Filter filter) {
  if (filter.text() == filter_.text()) return;
  filter_ = std::move(filter);
  emit filter_changed();
}

void Document::select(Selection selection) {
  if (selection == selection_) return;
  selection_ = std::move(selection);
  emit selection_changed();
}

void Document::set_live(bool is_live) {
  if (is_live == is_live_) return;
  is_live_ = is_live;
  emit live_changed();
}

}  // namespace ks
