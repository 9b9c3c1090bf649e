// The open data, with the filter, the selection and the settings of every view. It lives on the GUI thread.
#pragma once

#include <QObject>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/dataset.h"
#include "engine/model/filter.h"
#include "widgets/document/selection.h"

namespace ks {

/// A document as it was at one moment, for another thread.
struct DocumentSnapshot {
  std::shared_ptr<const Dataset> data;
  SettingsByView settings;
  Selection selection;

  /// A copy of the data that holds the settings and the selection, for saving.
  Dataset to_dataset() const;
};

class Document : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;

  /// The reference lasts until the data next changes.
  const Dataset& data() const { return *data_; }
  /// Unchanging data for a background job. It costs a copy only if more is appended later.
  std::shared_ptr<const Dataset> snapshot() const;
  DocumentSnapshot snapshot_with_settings() const { return {snapshot(), settings_, selection_}; }
  /// Takes the filter, the selection and all settings from the data.
  void reset(Dataset data);
  void append(const std::vector<Dataset>& batches);

  /// Its verdict words follow the data and the diff's margin.
  const Filter& filter() const { return filter_; }
  void set_filter(const Filter& filter);

  /// As they were saved or chosen. The data need not offer them.
  ViewSettings settings(const std::string& view) const;
  void set_settings(const std::string& view, ViewSettings settings);
  /// The filter and the current view are among them. Those of data() are only the ones it came with.
  const SettingsByView& all_settings() const { return settings_; }

  /// The name of the view in front. Empty until one is chosen.
  std::string current_view() const { return settings(window_settings).view; }
  void set_current_view(std::string_view name);
  const Selection& selection() const { return selection_; }
  void select(Selection selection);

  /// Whether a run is still adding to the data.
  bool is_live() const { return is_live_; }
  void set_live(bool is_live);

 signals:
  void replaced();
  /// Dispatches were added at the end; measurements or stages were added or replaced.
  void appended(bool measurements_changed);
  void filter_changed();
  /// Not emitted for replaced data, which brings settings of its own.
  void settings_changed(const std::string& view);
  void selection_changed();
  void live_changed();

 private:
  void read_filter();

  std::shared_ptr<Dataset> data_ = std::make_shared<Dataset>();
  mutable bool is_snapshot_taken_ = false;
  SettingsByView settings_;
  /// Parsed from the settings.
  Filter filter_;
  Selection selection_;
  bool is_live_ = false;
};

}  // namespace ks
