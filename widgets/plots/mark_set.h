// The plottable for a chart's points. Unlike a QCPGraph's, each knows what it stands for, and a million of
// them draw in the time of a frame.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "widgets/plots/plain_plottable.h"
#include "widgets/plots/scatter.h"
#include "widgets/theme/marker.h"

namespace ks {

class MarkPlot;

struct PlotMark {
  double key = 0;
  double value = 0;
  std::uint32_t group = 0;  ///< The chart's own numbering, as is `index`.
  std::uint32_t index = 0;
  float jitter = 0;  ///< From -1 to 1: how far along the key axis the mark is moved, out of the set's spread.
};

class MarkSet : public PlainPlottable {
 public:
  struct Placed {
    QPointF position;
    const PlotMark* mark;
  };

  /// The plot owns the set. Both axes are linear.
  MarkSet(MarkPlot& plot, QCPAxis* key_axis, QCPAxis* value_axis, Shape shape, const QColor& color);

  void add(const PlotMark& mark) { marks_.push_back(mark); }
  /// Both are in pixels.
  void set_size(double radius, double spread = 0);

  /// The marks that the screen last showed, and those under others that have a ring.
  const std::vector<Placed>& placed() const { return placed_; }
  /// Those of them from one height on the screen to another.
  std::span<const Placed> placed_between(double top, double bottom) const;
  /// Covered ones too.
  std::vector<const PlotMark*> marks_within(const QRectF& area) const;
  void draw_selection(QCPPainter& painter) const;

 protected:
  void draw(QCPPainter* painter) override;

 private:
  template <class Visit>
  void visit_within(const QRectF& area, Visit visit) const;
  bool has_bold_rings() const;

  MarkPlot& plot_;
  Shape shape_;
  QColor color_;
  double radius_ = 3;
  double spread_ = 0;
  std::vector<PlotMark> marks_;
  /// Sorted by height at the first hover, so that a frame does not pay for it.
  mutable std::vector<Placed> placed_;
  mutable bool is_sorted_ = false;
  Scatter rings_;
};

}  // namespace ks
