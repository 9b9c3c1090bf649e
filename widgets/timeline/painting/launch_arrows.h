// Arrows from a call on the host to the dispatch that it launched.
#pragma once

#include "widgets/timeline/painting/scene.h"

class QPainter;

namespace ks {

/// Nothing where the call is unknown, or either lane is folded away.
void paint_launch_arrow(QPainter& painter, const Scene& scene, std::size_t row, const QColor& color);
/// For every dispatch in view, once they are few enough to be told apart.
void paint_launch_arrows(QPainter& painter, const Scene& scene);

}  // namespace ks
