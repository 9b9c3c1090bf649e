#include "widgets/diff/diff_chart.h"

#include <algorithm>
#include <array>

#include "engine/model/margin.h"
#include "widgets/diff/heat_panel.h"
#include "widgets/diff/named_panel.h"
#include "widgets/diff/row_description.h"
#include "widgets/diff/sorted_panel.h"
#include "widgets/diff/strokes.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr QMargins diff_inset(14, 6, 14, 8);
constexpr std::array legend_verdicts{Verdict::slower, Verdict::faster, Verdict::same, Verdict::unsure};

}  // namespace

DiffChart::DiffChart(QWidget* parent)
    : MarkPlot(parent), content_(std::make_shared<const DiffContent>()), colors_(DiffChart::usual_colors()) {
  setObjectName("diff_chart");
  // The panels have axes of their own.
  axisRect()->setVisible(false);
  add_drawing([this](QCPPainter& painter) { draw_words(painter); }, false);
}

void DiffChart::set_content(std::shared_ptr<const DiffContent> content) {
  // Beyond this many, the sorted panel's marks lie on top of each other.
  constexpr std::size_t most_drawn_singly = 1000;
  redraw(content->by_change.size(), most_drawn_singly);
  panels_.clear();
  content_ = std::move(content);
  set_title(content_->title, content_->summary);
  update_legend();
}

std::vector<ColorKey> DiffChart::usual_colors() const {
  std::vector<ColorKey> keys;
  keys.reserve(legend_verdicts.size());
  for (const Verdict verdict : legend_verdicts)
    keys.push_back({std::string(to_string(verdict)), theme().verdict_color(verdict)});
  return keys;
}

QColor DiffChart::color_of(Verdict verdict) const {
  return colors_[std::ranges::find(legend_verdicts, verdict) - legend_verdicts.begin()].color;
}

void DiffChart::apply_theme() {
  MarkPlot::apply_theme();
  colors_ = colors();
  update_legend();
}

void DiffChart::update_legend() {
  if (content_->by_change.empty() || content_->panel == DiffPanelKind::heat) return set_legend({});
  std::vector<LegendEntry> entries;
  entries.reserve(legend_verdicts.size() + 1);
  for (const Verdict verdict : legend_verdicts)
    entries.push_back({std::string(to_string(verdict)), color_of(verdict), verdict_shape(verdict)});
  const Margin& margin = content_->comparison.margin;
  std::string label = "margin: " + describe({margin.relative, 0});
  if (margin.absolute_s > 0) label += ", and at least " + describe({0, margin.absolute_s});
  entries.push_back({label, margin_color()});
  set_legend(std::move(entries));
}

std::vector<std::string> DiffChart::zoom_axis_names() const {
  return {"rows.x", "sorted.x", "sorted.y", "heat.x", "heat.y"};
}

QSize DiffChart::natural_size() const {
  const int inner_width = DiffLayout::natural_width(*content_);
  const QSize size =
      QSize(inner_width, DiffLayout::natural_height(*content_, inner_width)).grownBy(diff_inset);
  return size + QSize(0, heading_height(size.width()));
}

void DiffChart::populate() {
  panels_.clear();
  for (const DiffLayout::Panel& panel : layout_.panels) {
    switch (panel.kind) {
      case DiffPanelKind::rows: panels_.push_back(std::make_unique<NamedPanel>(*this, panel.rows)); break;
      case DiffPanelKind::sorted: panels_.push_back(std::make_unique<SortedPanel>(*this)); break;
      case DiffPanelKind::heat: panels_.push_back(std::make_unique<HeatPanel>(*this)); break;
    }
  }
}

void DiffChart::updateLayout() {
  const QRect room = viewport().adjusted(0, heading_height(viewport().width()), 0, 0) - diff_inset;
  const DiffLayout earlier = std::exchange(layout_, {*content_, room, is_exporting()});
  const auto is_alike = [](const auto& a, const auto& b) { return a.kind == b.kind && a.rows == b.rows; };
  if (!std::ranges::equal(layout_.panels, earlier.panels, is_alike)) depopulate();
  MarkPlot::updateLayout();
  for (std::size_t i = 0; i < panels_.size(); ++i) panels_[i]->place(layout_.panels[i].area.toRect());
}

void DiffChart::draw_words(QCPPainter& painter) const {
  QPointF corner = layout_.area.topLeft();
  painter.setFont(chart_font());
  for (const auto& [text, marker] : layout_.notes) {
    if (marker) {
      draw_marker(painter, corner + QPointF(5.5, 9),
                  marker == Verdict::unsure ? Shape::diamond : verdict_shape(*marker), 3.6,
                  color_of(*marker));
    }
    painter.setPen(theme().text);
    painter.drawText(corner + QPointF(DiffLayout::note_indent, 13), text);
    corner.ry() += DiffLayout::note_height;
  }
  painter.setFont(chart_font(FontRole::small));
  painter.setPen(theme().muted_text);
  corner.setY(layout_.area.bottom() - DiffLayout::method_height * static_cast<double>(layout_.method.size()) -
              4);
  for (const QString& line : layout_.method)
    painter.drawText(corner += QPointF(0, DiffLayout::method_height), line);
}

const DiffPanel* DiffChart::panel_at(QPointF position) const {
  const auto found = std::ranges::find_if(
      panels_, [&](const auto& panel) { return panel->outerRect().contains(position.toPoint()); });
  return found == panels_.end() ? nullptr : found->get();
}

Origin DiffChart::origin_of(const PlotMark& mark) const {
  return {content_->comparison.rows[mark.index].cmp.id};
}

bool DiffChart::is_selected(std::size_t row) const {
  return !is_exporting() && selected().contains({content_->comparison.rows[row].cmp.id});
}

std::vector<Origin> DiffChart::origins_at(QPointF position) const {
  std::vector<Origin> origins = MarkPlot::origins_at(position);
  if (const DiffPanel* panel = panel_at(position); panel != nullptr && origins.empty()) {
    for (const std::size_t row : panel->rows_at(position))
      origins.push_back({content_->comparison.rows[row].cmp.id});
  }
  const std::string verdict = legend_label_at(position);
  for (const ComparedRow& row : content_->comparison.rows) {
    if (to_string(row.status) == verdict) origins.push_back({row.cmp.id});
  }
  return origins;
}

std::string DiffChart::tooltip_at(QPointF position) const {
  if (const PlotMark* mark = mark_at(position)) return describe_row(content_->comparison.rows[mark->index]);
  if (const DiffPanel* panel = panel_at(position)) return panel->tooltip_at(position);
  // The words above the panels, of which a small window shows only some.
  std::string text;
  for (const auto* sentences :
       {&content_->doubts, &content_->per_build, &content_->slower_where, &content_->faster_where}) {
    for (const std::string& sentence : *sentences) text += sentence + "\n";
  }
  const auto is_below = [&](const auto& panel) { return panel->outerRect().top() > position.y(); };
  return std::ranges::all_of(panels_, is_below) ? text + content_->method : std::string();
}

}  // namespace ks
