#include "widgets/diff/diff_panel.h"

#include "widgets/diff/diff_chart.h"
#include "widgets/diff/intervals.h"
#include "widgets/diff/row_description.h"
#include "widgets/diff/strokes.h"
#include "widgets/theme/theme.h"

namespace ks {

DiffPanel::DiffPanel(DiffChart& chart) : QCPAxisRect(&chart, false), chart_(chart) {
  setAutoMargins(QCP::msNone);
  setLayer("background");
}

const DiffContent& DiffPanel::content() const {
  return chart_.content();
}

void DiffPanel::place(const QRect& area) {
  setOuterRect(area);
  arrange();
  update(upPreparation);
}

std::string DiffPanel::tooltip_at(QPointF position) const {
  const auto rows = rows_at(position);
  return rows.empty() ? std::string() : describe_row(row(rows.front()));
}

QCPAxis* DiffPanel::add_bare_axis(QCPAxis::AxisType side) {
  QCPAxis* added = addAxis(side);
  style_axis(*added);
  added->setLayer("axes");
  added->setBasePen(Qt::NoPen);
  added->setTickPen(Qt::NoPen);
  added->setTickLength(0, 0);
  added->setSubTickLength(0, 0);
  added->setSubTicks(false);
  // A name such as "v1e5" is no power of ten.
  added->setNumberFormat("g");
  added->grid()->setLayer("grid");
  added->grid()->setVisible(false);
  return added;
}

QCPAxis* DiffPanel::add_change_axis(QCPAxis::AxisType side, const char* name, const ChangeScale& scale,
                                    double spacing) {
  QCPAxis* added = add_bare_axis(side);
  added->grid()->setVisible(true);
  added->grid()->setZeroLinePen(QPen(theme().axis, 1));
  set_ticks(*added, [this, added, &scale, spacing](double low, double high) {
    const double length = added->orientation() == Qt::Horizontal ? width() : height();
    // A short vertical axis may set its labels closer than it likes.
    const double pitch =
        added->orientation() == Qt::Horizontal ? spacing : std::clamp(length / 9, 14.0, spacing);
    return scale.ticks(low, high, length / pitch);
  });
  chart_.zoom().add(scale.zoom_axis(name, added));
  return added;
}

void DiffPanel::add_changes(QCPAxis* keys, QCPAxis* changes, const std::vector<std::size_t>& rows,
                            const ChangeScale& scale) {
  // Changed rows go on top, so that a lone one is never buried.
  constexpr std::array verdicts{Verdict::same, Verdict::unsure, Verdict::faster, Verdict::slower};
  for (const Verdict verdict : verdicts) changes_[verdict].intervals = new Intervals(keys, changes);
  for (const Verdict verdict : verdicts)
    changes_[verdict].marks =
        &chart_.add_marks(keys, changes, verdict_shape(verdict), chart_.color_of(verdict));
  double key = 0;
  for (const std::size_t index : rows) {
    const ChangeEstimate estimate = row(index).estimate.value_or(ChangeEstimate());
    const auto [intervals, marks] = changes_[estimate.verdict];
    intervals->add(++key, estimate, scale);
    marks->add({key, scale.position(estimate.change), 0, static_cast<std::uint32_t>(index)});
  }
}

void DiffPanel::size_changes(double radius, double interval_width, double interval_strength) {
  for (const auto& [verdict, parts] : changes_) {
    parts.marks->set_size(verdict == Verdict::same ? radius * 0.85 : radius);
    const QColor color = blend(theme().background, chart_.color_of(verdict), interval_strength);
    parts.intervals->setPen(QPen(color, interval_width, Qt::SolidLine, Qt::FlatCap));
  }
}

void DiffPanel::paint_caption(QPainter& painter, std::string_view caption, std::string_view detail) const {
  const QRectF line(mOuterRect.left(), mOuterRect.top(), mOuterRect.width(), 16);
  paint_label(painter, line, caption, Qt::AlignLeft, theme().text, FontRole::strong);
  paint_label(painter, line.translated(0, 16), detail, Qt::AlignLeft, theme().muted_text, FontRole::small);
}

}  // namespace ks
