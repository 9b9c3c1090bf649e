// A view's chart in each picture format. The view must be settled.
#pragma once

#include <QImage>
#include <QSize>
#include <string>

#include "widgets/view/view.h"

namespace ks {

/// Draws the chart from (0, 0) on an active painter, such as a report's page, and restores its state.
void paint_view(View& view, QCPPainter& painter, QSize size);

QImage raster_picture(View& view, QSize size, double scale);
/// Any thread may call it.
std::string encode_png(const QImage& image);
std::string png_picture(View& view, QSize size, double scale);
std::string svg_picture(View& view, QSize size);
std::string pdf_picture(View& view, QSize size);

}  // namespace ks
