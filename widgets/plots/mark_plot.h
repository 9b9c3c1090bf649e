// A chart made of marks, each of which answers a hover, takes a click and shows when it is selected.
#pragma once

#include <QTimer>
#include <optional>
#include <vector>

#include "engine/analysis/tables/linked_table.h"
#include "widgets/document/document.h"
#include "widgets/document/measurement_set.h"
#include "widgets/plots/mark_set.h"
#include "widgets/plots/plot.h"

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

/// A drag with Shift held selects the marks in a rectangle.
class MarkPlot : public Plot {
  Q_OBJECT

 public:
  explicit MarkPlot(QWidget* parent = nullptr);

  /// The size at which the whole chart reads well.
  virtual QSize natural_size() const = 0;
  void show_selection(SelectedOrigins selected);
  const SelectedOrigins& selected() const { return selected_; }
  /// Where the mark of a measurement was last drawn on screen.
  std::optional<QPointF> position_of(MeasurementId measurement) const;

  /// Call from populate(). The marks last until the next.
  MarkSet& add_marks(QCPAxis* key_axis, QCPAxis* value_axis, Shape shape, const QColor& color);
  virtual Origin origin_of(const PlotMark& mark) const = 0;
  /// Whether marks that others cover are left out.
  bool is_crowded() const { return is_crowded_; }

 signals:
  /// A click on nothing picks nothing. With Ctrl or Shift held, the pick adds to the selection.
  void picked(const std::vector<ks::Origin>& origins, bool is_adding);

 protected:
  /// Adds the plottables and items. It runs before the next layout after a change of data, theme or colours.
  virtual void populate() = 0;
  /// Call when the data changes.
  void redraw(std::size_t mark_count, std::size_t most_drawn_singly = 5000);
  /// Removes what populate() added.
  void depopulate();
  void ensure_populated();
  virtual std::vector<Origin> origins_at(QPointF position) const;
  virtual std::vector<Origin> origins_within(const QRect& area) const;
  const PlotMark* mark_at(QPointF position) const;

  void apply_theme() override;
  void updateLayout() override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  void replot_soon();

  QTimer replot_timer_;
  std::vector<MarkSet*> mark_sets_;
  SelectedOrigins selected_;
  bool is_crowded_ = false;
  bool is_populated_ = false;
};

}  // namespace ks
