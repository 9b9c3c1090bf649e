#include "widgets/document/document.h"

#include <utility>

#include "engine/analysis/selection/verdict_filter.h"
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
  if (selection != Selection()) whole.views[window_settings].selection = to_text(selection, whole);
  return whole;
}

std::shared_ptr<const Dataset> Document::snapshot() const {
  is_snapshot_taken_ = true;
  return data_;
}

void Document::reset(Dataset data) {
  settings_ = data.views;
  data_ = share_dataset(std::move(data));
  is_snapshot_taken_ = false;
  const auto shared = settings_.find(window_settings);
  selection_ =
      selection_from(shared == settings_.end() ? "" : std::exchange(shared->second.selection, {}), *data_);
  const std::string earlier_filter = filter_.text();
  read_filter();
  emit replaced();
  if (filter_.text() != earlier_filter) emit filter_changed();
  emit selection_changed();
}

void Document::append(const std::vector<Dataset>& batches) {
  if (batches.empty()) return;
  if (std::exchange(is_snapshot_taken_, false)) data_ = share_dataset(*data_);
  bool measurements_changed = false;
  for (const Dataset& batch : batches) {
    data_->append(batch);
    measurements_changed = measurements_changed || !batch.measurements.empty() || !batch.stages.empty() ||
                           !batch.later_kernel_metrics.empty();
  }
  if (measurements_changed && filter_.tests_verdict()) read_filter();
  emit appended(measurements_changed);
}

void Document::read_filter() {
  filter_ = Filter(settings(window_settings).filter);
  if (filter_.tests_verdict()) filter_ = with_verdicts(filter_, snapshot(), settings("diff").margin);
}

void Document::set_filter(const Filter& filter) {
  ViewSettings shared = settings(window_settings);
  shared.filter = filter.text();
  set_settings(window_settings, std::move(shared));
}

ViewSettings Document::settings(const std::string& view) const {
  const auto found = settings_.find(view);
  return found == settings_.end() ? ViewSettings() : found->second;
}

void Document::set_settings(const std::string& view, ViewSettings settings) {
  const ViewSettings earlier = this->settings(view);
  if (settings == earlier) return;
  const bool changes_filter =
      settings.filter != earlier.filter || (settings.margin != earlier.margin && filter_.tests_verdict());
  if (settings == ViewSettings()) {
    settings_.erase(view);
  } else {
    settings_[view] = std::move(settings);
  }
  if (changes_filter) read_filter();
  emit settings_changed(view);
  if (changes_filter) emit filter_changed();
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
