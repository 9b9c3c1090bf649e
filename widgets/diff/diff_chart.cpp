#include "widgets/diff/diff_chart.h"

#include <algorithm>

#include "engine/model/margin.h"
#include "widgets/controls/qt_text.h"
#include "widgets/diff/heat_panel.h"
#include "widgets/diff/named_panel.h"
#include "widgets/diff/sorted_panel.h"
#include "widgets/diff/strokes.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr int diff_inset = 14;
constexpr double diff_gap = 18;
constexpr double diff_note_height = 18;
constexpr double diff_note_indent = 16;
constexpr double diff_method_height = 15;
/// Up to this many rows are all listed by name, in place of the sorted panel.
constexpr std::size_t most_listed_rows = 24;
constexpr std::size_t largest_change_count = 10;
constexpr double least_upper_height = 300;

/// Zero where there is no map, or where it would only list the rows a second time, as for two traces.
QSizeF wanted_heat_size(const DiffContent& content) {
  const HeatMap& map = content.heat;
  const bool is_a_list = map.choices.size() == 1 && map.cells.size() == content.by_change.size();
  return map.cells.empty() || is_a_list ? QSizeF(0, 0) : HeatPanel::natural_size(map);
}

std::vector<LegendEntry> diff_legend(const DiffContent& content) {
  if (content.by_change.empty()) return {};
  std::vector<LegendEntry> entries;
  for (const Verdict verdict : {Verdict::slower, Verdict::faster, Verdict::same, Verdict::unsure}) {
    entries.push_back(
        {std::string(to_string(verdict)), theme().verdict_color(verdict), verdict_shape(verdict)});
  }
  const Margin& margin = content.comparison.margin;
  std::string label = "margin: " + describe({margin.relative, 0});
  if (margin.absolute_s > 0) label += ", and at least " + describe({0, margin.absolute_s});
  entries.push_back({label, margin_color()});
  return entries;
}

}  // namespace

DiffChart::DiffChart(QWidget* parent) : Plot(parent), content_(std::make_shared<const DiffContent>()) {
  setObjectName("diff_chart");
  xAxis->setVisible(false);
  yAxis->setVisible(false);
  axisRect()->setAutoMargins(QCP::msNone);
  axisRect()->setMargins({diff_inset, 6, diff_inset, 8});
  add_drawing([this](QCPPainter& painter) { draw_all(painter); }, false);
}

void DiffChart::set_content(std::shared_ptr<const DiffContent> content) {
  panels_.clear();
  selected_.clear();
  content_ = std::move(content);
  set_title(content_->title, content_->summary);
  set_legend(diff_legend(*content_));
  replot(rpQueuedReplot);
}

void DiffChart::set_selected(std::vector<std::size_t> rows) {
  selected_ = std::move(rows);
  replot(rpQueuedReplot);
}

void DiffChart::apply_theme() {
  Plot::apply_theme();
  set_legend(diff_legend(*content_));
}

std::vector<DiffChart::NoteLine> DiffChart::note_lines(double width, std::size_t most_lines) const {
  std::vector<NoteLine> lines;
  const auto add = [&](const std::string& sentence, Verdict marker) {
    if (lines.size() >= most_lines) return;
    const auto room = static_cast<int>(std::min<std::size_t>(most_lines - lines.size(), 4));
    const std::size_t first = lines.size();
    for (const QString& line : wrap_text(sentence, chart_font(), width - diff_note_indent, room)) {
      lines.push_back({line, lines.size() == first ? std::optional(marker) : std::nullopt});
    }
  };
  // Where room is short, what casts doubt on the verdicts matters more than what explains them.
  for (const std::string& sentence : content_->doubts) add(sentence, Verdict::unsure);
  // Some builds without the others would mislead.
  if (lines.size() + content_->per_build.size() <= most_lines) {
    for (const std::string& sentence : content_->per_build) add(sentence, Verdict::same);
  }
  for (const std::string& sentence : content_->slower_where) add(sentence, Verdict::slower);
  for (const std::string& sentence : content_->faster_where) add(sentence, Verdict::faster);
  return lines;
}

QStringList DiffChart::method_lines(double width) const {
  return content_->by_change.empty() ? QStringList()
                                     : wrap_text(content_->method, chart_font(FontRole::small), width, 2);
}

QSize DiffChart::natural_size() const {
  const std::size_t count = content_->by_change.size();
  const QSizeF heat = wanted_heat_size(*content_);
  const int width = std::clamp(qRound(heat.width() / 0.6) + 2 * diff_inset, 1040, 1600);
  const double inner_width = width - 2 * diff_inset;

  double panels = NamedPanel::height_for(count) + (heat.height() > 0 ? heat.height() + diff_gap : 0);
  if (count > most_listed_rows) {
    const std::size_t largest = NamedPanel::largest_changes(*content_, largest_change_count).size();
    panels = std::max(heat.height(), least_upper_height + 30) +
             (largest > 0 ? NamedPanel::height_for(largest) + diff_gap : 0);
  }
  const double notes = diff_note_height * static_cast<double>(note_lines(inner_width, SIZE_MAX).size());
  const double method = diff_method_height * static_cast<double>(method_lines(inner_width).size());
  return {width, heading_height(width) + qCeil(notes + method + (count > 0 ? panels : 0)) + 36};
}

void DiffChart::arrange_panels(QRectF area) {
  const DiffContent& content = *content_;
  const std::size_t count = content.by_change.size();
  if (count == 0 || area.height() < DiffPanel::caption_height + 50 || area.width() < 200) return;
  const QSizeF heat = wanted_heat_size(content);
  const bool lists_all = count <= most_listed_rows && NamedPanel::height_for(count) <= area.height();

  const auto largest =
      lists_all ? std::vector<std::size_t>() : NamedPanel::largest_changes(content, largest_change_count);
  const double largest_height = NamedPanel::height_for(largest.size());
  if (!largest.empty() && area.height() >= least_upper_height + diff_gap + largest_height) {
    const QRectF lower(area.left(), area.bottom() - largest_height, area.width(), largest_height);
    panels_.push_back(std::make_unique<NamedPanel>(content, lower, largest));
    area.setBottom(lower.top() - diff_gap);
  }
  if (const double below = NamedPanel::height_for(count) + diff_gap;
      heat.height() > 0 && lists_all && area.height() >= below + heat.height()) {
    panels_.push_back(std::make_unique<HeatPanel>(content, area.adjusted(0, below, 0, 0)));
    area.setHeight(below);
  } else if (heat.height() > 0 && area.width() >= 520) {
    const double width = std::clamp(heat.width(), area.width() * 0.4, area.width() * 0.6);
    panels_.push_back(std::make_unique<HeatPanel>(content, area.adjusted(area.width() - width, 0, 0, 0)));
    area.setWidth(area.width() - width - 1.5 * diff_gap);
  }
  if (lists_all) {
    panels_.push_back(std::make_unique<NamedPanel>(
        content, area, std::vector(content.by_change.rbegin(), content.by_change.rend())));
  } else {
    panels_.push_back(std::make_unique<SortedPanel>(content, area));
  }
}

void DiffChart::draw_all(QPainter& painter) {
  QRectF area = axisRect()->rect();
  const QStringList method = is_exporting() ? method_lines(area.width()) : QStringList();
  // A short list needs less than the usual room, and leaves the rest to the notes.
  const double for_list = NamedPanel::height_for(content_->by_change.size()) +
                          wanted_heat_size(*content_).height() +
                          diff_method_height * static_cast<double>(method.size()) + 20;
  const double for_panels =
      content_->by_change.empty() ? 0 : std::min({220.0, for_list, area.height() - diff_note_height});
  const auto most_lines =
      static_cast<std::size_t>(std::max(0.0, area.height() - for_panels) / diff_note_height);
  painter.setFont(chart_font());
  for (const auto& [text, marker] : note_lines(area.width(), most_lines)) {
    if (marker) {
      draw_marker(painter, area.topLeft() + QPointF(5.5, 9),
                  marker == Verdict::unsure ? Shape::diamond : verdict_shape(*marker), 3.6,
                  theme().verdict_color(*marker));
    }
    painter.setPen(theme().text);
    painter.drawText(area.topLeft() + QPointF(diff_note_indent, 13), text);
    area.setTop(area.top() + diff_note_height);
  }
  area.setTop(area.top() + 12);

  // A picture travels without the window, so it carries its own method.
  if (!method.empty()) {
    area.setBottom(area.bottom() - diff_method_height * static_cast<double>(method.size()) - 8);
    painter.setFont(chart_font(FontRole::small));
    painter.setPen(theme().muted_text);
    for (int i = 0; i < method.size(); ++i)
      painter.drawText(area.bottomLeft() + QPointF(0, 19 + diff_method_height * i), method[i]);
  }
  panels_.clear();
  arrange_panels(area);
  const std::vector<std::size_t> nothing;
  for (const auto& panel : panels_) panel->paint(painter, is_exporting() ? nothing : selected_);
}

const DiffPanel* DiffChart::panel_at(QPointF position) const {
  const auto found =
      std::ranges::find_if(panels_, [&](const auto& panel) { return panel->area().contains(position); });
  return found == panels_.end() ? nullptr : found->get();
}

std::vector<std::size_t> DiffChart::rows_at(QPointF position) const {
  const DiffPanel* panel = panel_at(position);
  return panel ? panel->rows_at(position) : std::vector<std::size_t>();
}

std::string DiffChart::tooltip_at(QPointF position) const {
  if (const DiffPanel* panel = panel_at(position)) return panel->tooltip_at(position);
  // The words above the panels, of which a small window shows only some.
  std::string text;
  for (const auto* sentences :
       {&content_->doubts, &content_->per_build, &content_->slower_where, &content_->faster_where}) {
    for (const std::string& sentence : *sentences) text += sentence + "\n";
  }
  const auto is_below = [&](const auto& panel) { return panel->area().top() > position.y(); };
  return std::ranges::all_of(panels_, is_below) ? text + content_->method : std::string();
}

}  // namespace ks
