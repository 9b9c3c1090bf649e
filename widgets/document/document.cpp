#include "widgets/document/document.h"

#include <utility>

#include "widgets/document/free_in_background.h"

namespace ks {
namespace {

/// Freeing a million measurements takes long enough to see, and the last owner is often the GUI thread.
std::shared_ptr<Dataset> share_dataset(Dataset data) {
  constexpr std::size_t many_measurements = 20'000;
  if (data.measurements.size() < many_measurements) return std::make_shared<Dataset>(std::move(data));
  return {new Dataset(std::move(data)),
          [](Dataset* large) { free_in_background(std::unique_ptr<Dataset>(large)); }};
}

}  // namespace

Dataset DocumentSnapshot::to_dataset() const {
  Dataset whole = *data;
  whole.views = settings;
  return whole;
}

std::shared_ptr<const Dataset> Document::snapshot() const {
  is_snapshot_taken_ = true;
  return data_;
}

void Document::reset(Dataset data) {
  settings_ = data.views;
  const Filter earlier = std::exchange(filter_, Filter(settings(window_settings).filter));
  data_ = share_dataset(std::move(data));
  is_snapshot_taken_ = false;
  selection_ = {};
  emit replaced();
  if (filter_.text() != earlier.text()) emit filter_changed();
  emit selection_changed();
}

void Document::append(const std::vector<Dataset>& batches) {
  if (batches.empty()) return;
  if (std::exchange(is_snapshot_taken_, false)) data_ = share_dataset(*data_);
  bool measurements_changed = false;
  for (const Dataset& batch : batches) {
    data_->append(batch);
    measurements_changed = measurements_changed || !batch.measurements.empty();
  }
  emit appended(measurements_changed);
}

void Document::set_filter(Filter filter) {
  if (filter.text() == filter_.text()) return;
  filter_ = std::move(filter);
  ViewSettings shared = settings(window_settings);
  shared.filter = filter_.text();
  set_settings(window_settings, std::move(shared));
  emit filter_changed();
}

ViewSettings Document::settings(const std::string& view) const {
  const auto found = settings_.find(view);
  return found == settings_.end() ? ViewSettings() : found->second;
}

void Document::set_settings(const std::string& view, ViewSettings settings) {
  if (settings == this->settings(view)) return;
  if (settings == ViewSettings()) {
    settings_.erase(view);
  } else {
    settings_[view] = std::move(settings);
  }
  emit settings_changed(view);
}

void Document::set_current_view(std::string_view name) {
  ViewSettings shared = settings(window_settings);
  shared.view = name;
  set_settings(window_settings, std::move(shared));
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
