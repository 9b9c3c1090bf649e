// Clips a zoomed chart's data to its axes in an SVG, which Qt's writer does only from version 6.7.
#pragma once

#include <QString>
#include <memory>
#include <vector>

class QCPLayerable;
class QCustomPlot;

namespace ks {

/// While these live, an invisible rectangle is drawn before and after each plottable and item.
std::vector<std::unique_ptr<QCPLayerable>> add_clip_markers(QCustomPlot& plot);
/// Turns each pair of those rectangles into a clipped group.
QString with_clip_paths(const QString& svg);

}  // namespace ks
