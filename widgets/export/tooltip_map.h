// What a hover would say at each place of a view's picture, for a format that can show it without the view.
#pragma once

#include <QPointF>
#include <QSize>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

class QPainter;

namespace ks {

class View;

struct TooltipMap {
  /// The side of a cell, in logical pixels.
  static constexpr int cell_size = 2;

  /// In cells.
  QSize size;
  /// Row by row, each cell's position in `texts`.
  std::vector<std::uint32_t> cells;
  /// The first is empty.
  std::vector<std::string> texts{""};
};

/// The view must be settled.
TooltipMap map_tooltips(View& view, QSize size);

/// A chart calls this once it has painted for an export, while it is still laid out for it. `tooltip_at`
/// takes the painter's coordinates. It is called only for map_tooltips().
void offer_tooltips(const QPainter& painter, const std::function<std::string(QPointF)>& tooltip_at);

}  // namespace ks
