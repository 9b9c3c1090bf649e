#include "app/window/common/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>
#include <utility>

#include "widgets/theme/theme.h"

namespace ks {
namespace {

class LineIconEngine : public QIconEngine {
 public:
  LineIconEngine(QByteArray svg, const QColor& color) : svg_(std::move(svg)), color_(color) {}

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State /*state*/) override {
    QColor ink = color_.isValid() ? color_ : theme().text;
    if (mode == QIcon::Disabled) ink = blend(theme().text, theme().panel, 0.6);
    const int side = std::min(area.width(), area.height());
    const QRect square(area.x() + (area.width() - side) / 2, area.y() + (area.height() - side) / 2, side,
                       side);
    QSvgRenderer(QByteArray(svg_).replace("#000", ink.name().toLatin1())).render(painter, square);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap picture(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paint(&painter, picture.rect(), mode, state);
    return picture;
  }

  QIconEngine* clone() const override { return new LineIconEngine(svg_, color_); }

 private:
  QByteArray svg_;
  QColor color_;
};

}  // namespace

QIcon line_icon(const QString& name, const QColor& color) {
  QFile file(":/icons/" + name + ".svg");
  return file.open(QIODevice::ReadOnly) ? QIcon(new LineIconEngine(file.readAll(), color)) : QIcon();
}

}  // namespace ks
