// The open data, with the filter and the selection that all views share. It lives on the GUI thread.
#pragma once

#include <QObject>
#include <memory>
#include <optional>
#include <vector>

#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

struct Selection {
  std::vector<MeasurementId> measurements;
  std::optional<std::size_t> dispatch;  ///< A row of the dispatch table.

  bool operator==(const Selection&) const = default;
};

class Document : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;

  /// The reference lasts until the data next changes.
  const Dataset& data() const { return *data_; }
  /// Unchanging data for a background job. It costs a copy only if more is appended later.
  std::shared_ptr<const Dataset> snapshot() const;
  /// Also clears the selection.
  void reset(Dataset data);
  void append(const std::vector<Dataset>& batches);

  const Filter& filter() const { return filter_; }
  void set_filter(Filter filter);
  const Selection& selection() const { return selection_; }
  void select(Selection selection);

  /// Whether a run is still adding to the data.
  bool is_live() const { return is_live_; }
  void set_live(bool is_live);

 signals:
  void replaced();
  /// Dispatches were added at the end; measurements were added or replaced.
  void appended(bool measurements_changed);
  void filter_changed();
  void selection_changed();
  void live_changed();

 private:
  std::shared_ptr<Dataset> data_ = std::make_shared<Dataset>();
  mutable bool is_snapshot_taken_ = false;
  Filter filter_;
  Selection selection_;
  bool is_live_ = false;
};

}  // namespace ks
