// A plottable that only draws. Its chart sets the axes' ranges, fills the legend and keeps the selection.
#pragma once

#include <qcustomplot.h>

namespace ks {

class PlainPlottable : public QCPAbstractPlottable {
 public:
  using QCPAbstractPlottable::QCPAbstractPlottable;

  double selectTest(const QPointF& /*position*/, bool /*only_selectable*/,
                    QVariant* /*details*/) const override {
    return -1;
  }
  QCPRange getKeyRange(bool& is_found, QCP::SignDomain /*domain*/) const override {
    is_found = false;
    return {};
  }
  QCPRange getValueRange(bool& is_found, QCP::SignDomain domain, const QCPRange& /*keys*/) const override {
    return getKeyRange(is_found, domain);
  }

 protected:
  void drawLegendIcon(QCPPainter* /*painter*/, const QRectF& /*rect*/) const override {}
};

}  // namespace ks
