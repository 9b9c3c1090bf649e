// Draws a whole frame: the ruler, the labels, the bands and what is selected.
#pragma once

#include "widgets/timeline/painting/scene.h"

class QPainter;

namespace ks {

inline constexpr int time_ruler_height = 26;

void paint_scene(QPainter& painter, const Scene& scene);
/// Outlines a dispatch, with a whisker back to the time of its launch, and an arrow from the call.
void paint_outline(QPainter& painter, const Scene& scene, std::size_t row, const QColor& color,
                   int thickness);

}  // namespace ks
