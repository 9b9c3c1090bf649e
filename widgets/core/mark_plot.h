// A chart made of marks, each of which answers a hover, takes a click and shows when it is selected.
#pragma once

#include <optional>
#include <vector>

#include "engine/analysis/linked_table.h"
#include "widgets/core/document.h"
#include "widgets/core/measurement_set.h"
#include "widgets/core/plot.h"

namespace ks {

class MarkPlot : public Plot {
  Q_OBJECT

 public:
  explicit MarkPlot(QWidget* parent = nullptr);

  /// The size at which the whole chart reads well.
  virtual QSize natural_size() const = 0;
  void show_selection(const Selection& selection);
  /// Where the mark of a measurement was last drawn on screen.
  std::optional<QPointF> position_of(MeasurementId measurement) const;

 signals:
  /// A click on nothing picks nothing. With Ctrl or Shift held, the pick adds to the selection.
  void picked(const std::vector<ks::Origin>& origins, bool is_adding);

 protected:
  struct Mark {
    QPointF position;
    Origin origin;
    std::size_t group = 0;  ///< The subclass's own numbering, as is `index`.
    std::size_t index = 0;
  };

  /// Draws inside and around the axis rectangle, and returns the marks drawn.
  virtual std::vector<Mark> draw_marks(QCPPainter& painter) = 0;
  virtual std::vector<Origin> origins_at(QPointF position) const;
  const Mark* mark_at(QPointF position) const;
  /// Call when the data changes.
  void redraw();

  void mouseMoveEvent(QMouseEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  void draw_selection(QCPPainter& painter) const;

  std::vector<Mark> marks_;
  MeasurementSet selected_;
  std::optional<std::size_t> selected_dispatch_;
};

}  // namespace ks
