// One item of the legend under a chart's title.
#pragma once

#include <QColor>
#include <optional>
#include <string>

#include "widgets/theme/marker.h"

namespace ks {

struct LegendEntry {
  std::string label;
  QColor color;
  std::optional<Shape> shape;  ///< With neither shape nor line, the entry is a filled swatch.
  Qt::PenStyle line = Qt::NoPen;

  bool operator==(const LegendEntry&) const = default;
};

}  // namespace ks
