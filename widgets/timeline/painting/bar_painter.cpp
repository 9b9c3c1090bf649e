#include "widgets/timeline/painting/bar_painter.h"

#include <QImage>
#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <map>

namespace ks {

std::vector<Bar> joined_bars(std::vector<Bar> bars, std::size_t count) {
  for (int narrow = 0; narrow == 0 || bars.size() > std::max<std::size_t>(count, 1);
       narrow = narrow * 3 / 2 + 1) {
    std::vector<Bar> joined;
    for (const Bar& bar : bars) {
      Bar* last = joined.empty() ? nullptr : &joined.back();
      const int width = bar.right - bar.left;
      const int last_width = last == nullptr ? 0 : last->right - last->left;
      const bool is_near = last != nullptr && bar.left - last->right <= narrow / 2;
      if (!is_near || (std::max(width, last_width) > narrow &&
                       (last->color != bar.color || last->height != bar.height))) {
        joined.push_back(bar);
        continue;
      }
      *last = {last->left, bar.right,
               qRound(double(last->height * last_width + bar.height * width) / (last_width + width)),
               width > last_width ? bar.color : last->color};
    }
    bars = std::move(joined);
  }
  return bars;
}

BarPainter::BarPainter(QPainter& painter, std::size_t most_shapes)
    : painter_(painter),
      most_shapes_(most_shapes),
      is_raster_(painter.paintEngine()->type() == QPaintEngine::Raster) {}

void BarPainter::fill(const QRect& strip, const std::vector<Bar>& bars) {
  constexpr std::size_t quicker_one_by_one = 60;
  if (!is_raster_) return fill_shapes(strip, joined_bars(bars, most_shapes_));
  if (bars.size() > quicker_one_by_one) return fill_pixels(strip, bars);
  for (const Bar& bar : bars) {
    painter_.fillRect(strip.x() + bar.left, strip.bottom() + 1 - bar.height, bar.right - bar.left, bar.height,
                      QColor(bar.color));
  }
}

/// Filling column by column would touch a cache line for each pixel. Here, each line starts as a copy of the
/// one above.
void BarPainter::fill_pixels(const QRect& strip, const std::vector<Bar>& bars) {
  const std::ptrdiff_t width = strip.width();
  const int height = std::ranges::max(bars, {}, &Bar::height).height;
  const int lowest = std::ranges::min(bars, {}, &Bar::height).height;
  pixels_.resize(std::max<std::size_t>(pixels_.size(), width * height));
  for (int y = 0; y < height; ++y) {
    QRgb* line = pixels_.data() + y * width;
    if (y == 0) {
      std::fill_n(line, width, 0);
    } else {
      std::copy_n(line - width, width, line);
    }
    if (height - y < lowest) continue;
    for (const Bar& bar : bars) {
      if (bar.height == height - y) std::fill(line + bar.left, line + bar.right, bar.color);
    }
  }
  const QImage image(reinterpret_cast<const uchar*>(pixels_.data()), strip.width(), height,
                     QImage::Format_ARGB32_Premultiplied);
  painter_.drawImage(strip.x(), strip.bottom() + 1 - height, image);
}

void BarPainter::fill_shapes(const QRect& strip, const std::vector<Bar>& bars) {
  std::map<QRgb, QPainterPath> paths;
  for (const Bar& bar : bars) {
    paths[bar.color].addRect(strip.x() + bar.left, strip.bottom() + 1 - bar.height, bar.right - bar.left,
                             bar.height);
  }
  for (const auto& [color, path] : paths) painter_.fillPath(path, QColor(color));
}

}  // namespace ks
