// A view's chart in each picture format. The view must be settled.
#pragma once

#include <QImage>
#include <QSize>
#include <string>

#include "widgets/core/view.h"

namespace ks {

QImage raster_picture(View& view, QSize size, double scale);
std::string png_picture(View& view, QSize size, double scale);
std::string svg_picture(View& view, QSize size);
std::string pdf_picture(View& view, QSize size);

}  // namespace ks
