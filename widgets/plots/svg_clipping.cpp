#include "widgets/plots/svg_clipping.h"

#include <qcustomplot.h>

#include <QRegularExpression>
#include <QSet>

namespace ks {
namespace {

// No chart draws with these, as they are wholly transparent.
constexpr QRgb clip_begin_color = 0x00010101;
constexpr QRgb clip_end_color = 0x00020202;

class ClipMarker : public QCPLayerable {
 public:
  ClipMarker(QCPAxisRect& rect, QRgb color)
      : QCPLayerable(rect.parentPlot(), "main"), rect_(rect), color_(color) {}

 protected:
  void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
  void draw(QCPPainter* painter) override {
    painter->fillRect(QRectF(rect_.rect()), QColor::fromRgba(color_));
  }

 private:
  QCPAxisRect& rect_;
  QRgb color_;
};

QCPAxisRect* clipping_rect_of(QCPLayerable* layerable) {
  if (auto* plottable = qobject_cast<QCPAbstractPlottable*>(layerable))
    return plottable->keyAxis()->axisRect();
  auto* item = qobject_cast<QCPAbstractItem*>(layerable);
  return item == nullptr ? nullptr : item->clipAxisRect();
}

}  // namespace

std::vector<std::unique_ptr<QCPLayerable>> add_clip_markers(QCustomPlot& plot) {
  std::vector<std::unique_ptr<QCPLayerable>> markers;
  for (QCPLayerable* child : plot.layer("main")->children()) {
    QCPAxisRect* rect = clipping_rect_of(child);
    if (rect != nullptr) markers.push_back(std::make_unique<ClipMarker>(*rect, clip_begin_color));
    // This moves it to the end of the layer.
    child->setLayer("main");
    if (rect != nullptr) markers.push_back(std::make_unique<ClipMarker>(*rect, clip_end_color));
  }
  return markers;
}

QString with_clip_paths(const QString& svg) {
  static const QRegularExpression marker(
      R"re(<g fill="#(010101|020202)" fill-opacity="0"[^>]*?(transform="[^"]*")[^>]*>\s*<rect ([^>]*)/>\s*</g>)re");
  QString result;
  QSet<QString> defined;
  qsizetype copied = 0;
  for (const QRegularExpressionMatch& match : marker.globalMatch(svg)) {
    result += QStringView(svg).mid(copied, match.capturedStart() - copied);
    copied = match.capturedEnd();
    if (match.captured(1) == "020202") {
      result += "</g>";
      continue;
    }
    // Named after its shape, since the pictures of one web page share their names.
    const QString shape = match.captured(2) + " " + match.captured(3);
    const QString name = "clip" + QString::number(qHash(shape, 0), 16);
    if (!defined.contains(name)) result += "<clipPath id=\"" + name + "\"><rect " + shape + "/></clipPath>\n";
    defined.insert(name);
    result += "<g clip-path=\"url(#" + name + ")\">";
  }
  return result.append(QStringView(svg).mid(copied));
}

}  // namespace ks
