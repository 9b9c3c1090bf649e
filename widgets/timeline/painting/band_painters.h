// Draws the plot area of one band.
#pragma once

#include <string>

#include "widgets/timeline/painting/bar_painter.h"
#include "widgets/timeline/painting/scene.h"

namespace ks {

void paint_lane(QPainter& painter, BarPainter& bars, const Scene& scene, const Band& band);
/// Returns the counter's scale in words, such as "0 to 12.0 µs".
std::string paint_counter(QPainter& painter, BarPainter& bars, const Scene& scene, const Band& band,
                          Counter counter);

/// "1.20 TB/s (35.8% of peak)".
std::string counter_value_text(const Scene& scene, std::size_t device, Counter counter, double value);

/// A line from a dispatch's launch to the begin of its bar.
void paint_latency_whisker(QPainter& painter, int launch_x, const QRect& bar, const QColor& color);

}  // namespace ks
