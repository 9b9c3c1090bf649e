#include "widgets/export/picture.h"

#include <fmt/format.h>
#include <qcustomplot.h>

#include <QBuffer>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <algorithm>
#include <cmath>

#include "engine/base/error.h"
#include "widgets/export/pdf.h"
#include "widgets/plots/svg_clipping.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

/// Qt's raster painter stops at this side, and the area is one gigabyte.
constexpr double max_picture_side = 32767;
constexpr double max_picture_pixels = 1 << 28;

void paint_on_device(View& view, QPaintDevice& device, QSize size, double scale) {
  QCPPainter painter;
  if (!painter.begin(&device)) throw Error(ErrorKind::failed, "the picture could not be started");
  painter.scale(scale, scale);
  paint_view(view, painter, size);
}

/// Qt writes a group for each change of pen, used or not, and names one font with no fall-back.
QString tidy_svg(QString svg) {
  static const QRegularExpression empty_group(R"(<g [^>]*>\s*</g>\s*)");
  static const QRegularExpression group_font(R"(\s*font-family="[^"]*" font-size="[^"]*" font-weight="[^"]*")"
                                             R"( font-style="[^"]*"\s*>(?=\s*<(?!/text)))");
  svg.remove(empty_group);
  svg.replace(group_font, ">");
  const QString family = "font-family=\"" + chart_font().family();
  return svg.replace(family + '"', family + ", Verdana, sans-serif\"");
}

}  // namespace

void paint_view(View& view, QCPPainter& painter, QSize size) {
  const QCPPainter::PainterModes modes = painter.modes();
  painter.save();
  painter.setMode(QCPPainter::pmNoCaching);
  painter.setMode(QCPPainter::pmNonCosmetic);
  painter.setMode(QCPPainter::pmVectorized, painter.paintEngine()->type() != QPaintEngine::Raster);
  painter.fillRect(QRect({}, size), theme().background);
  view.paint_picture(painter, size);
  painter.restore();
  painter.setModes(modes);
}

QImage raster_picture(View& view, QSize size, double scale) {
  const double width = std::round(size.width() * scale);
  const double height = std::round(size.height() * scale);
  const bool is_in_range = width >= 1 && height >= 1 && std::max(width, height) <= max_picture_side &&
                           width * height <= max_picture_pixels;
  if (!is_in_range) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("a scale of {} gives {} x {} pixels; a PNG may have 1 to {} a side and {:.0f} million "
                    "in all. Change the scale, or export SVG or PDF",
                    scale, width, height, max_picture_side, max_picture_pixels / 1e6));
  }
  QImage image(static_cast<int>(width), static_cast<int>(height), QImage::Format_RGB32);
  if (image.isNull()) throw Error(ErrorKind::failed, "there is not enough memory for a picture of this size");
  image.fill(theme().background);
  paint_on_device(view, image, size, scale);
  const int dots_per_meter = qRound(logical_dots_per_inch * scale / 0.0254);
  image.setDotsPerMeterX(dots_per_meter);
  image.setDotsPerMeterY(dots_per_meter);
  return image;
}

std::string encode_png(const QImage& image) {
  QBuffer buffer;
  if (!image.save(&buffer, "PNG")) {
    throw Error(ErrorKind::failed, "the picture could not be encoded as PNG");
  }
  return buffer.data().toStdString();
}

std::string png_picture(View& view, QSize size, double scale) {
  return encode_png(raster_picture(view, size, scale));
}

std::string svg_picture(View& view, QSize size) {
  QBuffer buffer;
  QSvgGenerator generator;
  generator.setOutputDevice(&buffer);
  generator.setResolution(logical_dots_per_inch);
  generator.setSize(size);
  generator.setViewBox(QRect({}, size));
  generator.setTitle(view.accessibleName());
  generator.setDescription("Drawn by KernelScope");
  paint_on_device(view, generator, size, 1);
  return tidy_svg(with_clip_paths(QString::fromUtf8(buffer.data()))).toStdString();
}

std::string pdf_picture(View& view, QSize size) {
  return draw_pdf(view.accessibleName(), size,
                  [&](QPdfWriter&, QCPPainter& painter) { paint_view(view, painter, size); });
}

}  // namespace ks
