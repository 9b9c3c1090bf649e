// A chart made of marks, each of which answers a hover, takes a click and shows when it is selected.
#pragma once

#include <QTimer>
#include <optional>
#include <vector>

#include "engine/analysis/tables/linked_table.h"
#include "widgets/document/document.h"
#include "widgets/document/measurement_set.h"
#include "widgets/plots/plot.h"
#include "widgets/plots/scatter.h"

namespace ks {

/// The shared selection, in a form that is quick to ask about each of many marks or rows.
class SelectedOrigins {
 public:
  SelectedOrigins() = default;
  explicit SelectedOrigins(const Selection& selection)
      : measurements_(selection.measurements), dispatch_(selection.dispatch) {}

  bool contains(const Origin& origin) const {
    return measurements_.contains(origin.measurement) || (dispatch_ && origin.dispatch == dispatch_);
  }
  std::size_t size() const { return measurements_.size() + (dispatch_ ? 1 : 0); }

 private:
  MeasurementSet measurements_;
  std::optional<std::size_t> dispatch_;
};

class MarkPlot : public Plot {
  Q_OBJECT

 public:
  explicit MarkPlot(QWidget* parent = nullptr);

  /// The size at which the whole chart reads well.
  virtual QSize natural_size() const = 0;
  void show_selection(SelectedOrigins selected);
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

  /// Draws inside and around the axis rectangle. Each mark goes through place().
  virtual void draw_marks(QCPPainter& painter) = 0;
  /// For marks of this radius. It thins them out if the chart is crowded.
  Scatter new_scatter(double radius) const;
  /// Adds the mark to the scatter, which the caller then draws, and notes it for hovers and the selection.
  void place(const Mark& mark, Scatter& scatter);
  virtual std::vector<Origin> origins_at(QPointF position) const;
  const Mark* mark_at(QPointF position) const;
  /// Call when the data changes.
  void redraw(std::size_t mark_count);

  void mouseMoveEvent(QMouseEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  void replot_soon();
  void draw_with_selection(QCPPainter& painter);

  QTimer replot_timer_;
  std::vector<Mark> marks_;
  SelectedOrigins selected_;
  Scatter rings_;
  bool is_crowded_ = false;
};

}  // namespace ks
