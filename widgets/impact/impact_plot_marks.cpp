// The boxes and points of the impact chart.
#include <algorithm>
#include <cmath>
#include <map>

#include "widgets/impact/impact_plot.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

/// From -1 to 1, and always the same for one measurement, so that points hold still as more arrive.
float jitter_of(MeasurementId id) {
  std::uint32_t bits = static_cast<std::uint32_t>(id) * 0x9e3779b1U;
  bits = (bits ^ (bits >> 15)) * 0x85ebca6bU;
  return static_cast<float>((bits ^ (bits >> 13)) & 0xffffU) / 32767.5F - 1;
}

QColor with_opacity(QColor color, float opacity) {
  color.setAlphaF(opacity);
  return color;
}

class RatioBoxes : public QCPStatisticalBox {
 public:
  RatioBoxes(QCPAxis* lines, QCPAxis* ratios, const QColor& color) : QCPStatisticalBox(lines, ratios) {
    const QPen outline(blend(color, theme().text, 0.35), 1, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin);
    setPen(outline);
    setWhiskerPen(outline);
    setWhiskerBarPen(outline);
    setWhiskerAntialiased(true);
    setBrush(with_opacity(color, 0.25F));
    setMedianPen(Qt::NoPen);
  }

 protected:
  // QCustomPlot clips the median to its box, and most boxes of ratios are thinner than that line.
  void drawStatisticalBox(QCPPainter* painter, QCPStatisticalBoxDataContainer::const_iterator box,
                          const QCPScatterStyle& outliers) const override {
    QCPStatisticalBox::drawStatisticalBox(painter, box, outliers);
    painter->setPen(QPen(theme().text, 2, Qt::SolidLine, Qt::FlatCap));
    painter->drawLine(coordsToPixels(box->key - mWidth / 2, box->median),
                      coordsToPixels(box->key + mWidth / 2, box->median));
  }
};

}  // namespace

std::vector<ColorKey> ImpactPlot::usual_colors() const {
  std::vector<ColorKey> keys;
  for (const std::string& value : impact_.values) {
    if (value == impact_.query.baseline) continue;
    const auto fixed = impact_.query.axis == offset_axis ? offset_type_style(value) : std::nullopt;
    keys.push_back({display_size(value), theme().series_color(fixed.value_or(keys.size()))});
  }
  return keys;
}

Origin ImpactPlot::origin_of(const PlotMark& mark) const {
  return {lines_[mark.group].group->points[mark.index].measurement};
}

void ImpactPlot::populate() {
  colors_ = colors();
  boxes_.clear();
  points_.clear();
  outliers_.clear();
  xAxis->grid()->setZeroLinePen(QPen(theme().muted_text, 1.2));
  // A plottable for each line would make a chart of thousands of lines slow.
  std::map<QRgb, std::vector<std::uint32_t>> lines_by_color;
  for (std::uint32_t i = 0; i < lines_.size(); ++i) {
    if (!lines_[i].group->points.empty()) lines_by_color[colors_[lines_[i].color].color.rgb()].push_back(i);
  }
  QVector<QCPGraphData> extremes;
  for (const auto& [color, numbers] : lines_by_color) {
    MarkSet* few = points_.emplace_back(&add_marks(yAxis, xAxis, Shape::circle, with_opacity(color, 0.8F)));
    MarkSet* many = points_.emplace_back(&add_marks(yAxis, xAxis, Shape::circle, with_opacity(color, 0.55F)));
    MarkSet* outliers = outliers_.emplace_back(&add_marks(yAxis, xAxis, Shape::circle, color));
    QCPStatisticalBox* boxes = boxes_.emplace_back(new RatioBoxes(yAxis, xAxis, color));
    for (const std::uint32_t number : numbers) {
      const double centre = lines_[number].centre;
      const ImpactGroup& group = *lines_[number].group;
      const BoxSummary& box = group.box;
      const ImpactPoint& extreme = group.extreme();
      boxes->addData(centre, std::log10(box.low_whisker), std::log10(box.q1), std::log10(box.median),
                     std::log10(box.q3), std::log10(box.high_whisker));
      if (group.points.size() > 1) extremes.append({centre, std::log10(extreme.ratio)});
      MarkSet* usual = group.points.size() > 40 ? many : few;
      for (std::uint32_t i = 0; i < group.points.size(); ++i) {
        const ImpactPoint& point = group.points[i];
        (box.is_outlier(point.ratio) ? outliers : usual)
            ->add({centre, std::log10(point.ratio), number, i,
                   &point == &extreme ? 0 : jitter_of(point.measurement)});
      }
    }
  }
  extremes_ = addGraph(yAxis, xAxis);
  extremes_->setLineStyle(QCPGraph::lsNone);
  extremes_->data()->set(extremes);
}

void ImpactPlot::size_marks() {
  const double line_pitch = std::max(pitch(), 0.01);
  const double half = std::min(line_pitch * 0.39, 15.0);
  const double radius = std::clamp(half * 0.24, 1.3, 2.4);
  const double spread = std::max(half - radius, 0.0);
  for (QCPStatisticalBox* boxes : boxes_) {
    boxes->setWidth(2 * half / line_pitch);
    boxes->setWhiskerWidth(half / line_pitch);
  }
  for (MarkSet* points : points_) points->set_size(radius, spread);
  for (MarkSet* outliers : outliers_) outliers->set_size(radius + 0.3, spread);
  extremes_->setScatterStyle(
      {QCPScatterStyle::ssCircle, QPen(theme().muted_text, 1), QBrush(), 2 * radius + 5.2});
  extremes_->setVisible(columns_.extreme > 0);
}

}  // namespace ks
