// Fills a strip with thousands of bars: quickly on a screen, and in few shapes in a vector file.
#pragma once

#include <QColor>
#include <QRect>
#include <vector>

class QPainter;

namespace ks {

/// Stands on the bottom of its strip. Pixels are counted from the strip's left edge.
struct Bar {
  int left = 0;
  int right = 0;
  int height = 0;
  QRgb color = 0;
};

class BarPainter {
 public:
  /// A vector file gets about `most_shapes` shapes for each strip.
  BarPainter(QPainter& painter, std::size_t most_shapes);

  /// The bars are in order and do not overlap.
  void fill(const QRect& strip, const std::vector<Bar>& bars);

 private:
  void fill_pixels(const QRect& strip, const std::vector<Bar>& bars);
  void fill_shapes(const QRect& strip, const std::vector<Bar>& bars);

  QPainter& painter_;
  std::size_t most_shapes_;
  bool is_raster_;
  std::vector<QRgb> pixels_;
};

/// Joins narrow neighbours until there are at most `count`. A bar that stands alone stays as it is.
std::vector<Bar> joined_bars(std::vector<Bar> bars, std::size_t count);

}  // namespace ks
