#include "widgets/diff/diff_layout.h"

#include <algorithm>

#include "widgets/controls/qt_text.h"
#include "widgets/diff/heat_panel.h"
#include "widgets/diff/named_panel.h"
#include "widgets/theme/fonts.h"

namespace ks {
namespace {

constexpr double diff_gap = 18;
/// Up to this many rows are all listed by name, in place of the sorted panel.
constexpr std::size_t most_listed_rows = 24;
constexpr std::size_t largest_change_count = 10;
constexpr double least_upper_height = 300;

/// Zero where there is no map, or where it would only list the rows a second time, as for two traces.
QSizeF wanted_heat_size(const DiffContent& content) {
  const HeatMap& map = content.heat;
  const bool is_a_list = map.choices.size() == 1 && map.cells.size() == content.by_change.size();
  const bool is_wanted = content.panel ? content.panel == DiffPanelKind::heat : !is_a_list;
  return map.cells.empty() || !is_wanted ? QSizeF(0, 0) : HeatPanel::natural_size(map);
}

std::vector<DiffLayout::NoteLine> note_lines(const DiffContent& content, double width,
                                             std::size_t most_lines) {
  std::vector<DiffLayout::NoteLine> lines;
  const auto add = [&](const std::string& sentence, Verdict marker) {
    if (lines.size() >= most_lines) return;
    const auto room = static_cast<int>(std::min<std::size_t>(most_lines - lines.size(), 4));
    const std::size_t first = lines.size();
    for (const QString& line : wrap_text(sentence, chart_font(), width - DiffLayout::note_indent, room)) {
      lines.push_back({line, lines.size() == first ? std::optional(marker) : std::nullopt});
    }
  };
  // Where room is short, what casts doubt on the verdicts matters more than what explains them.
  for (const std::string& sentence : content.doubts) add(sentence, Verdict::unsure);
  if (content.panel) return lines;
  // Some builds without the others would mislead.
  if (lines.size() + content.per_build.size() <= most_lines) {
    for (const std::string& sentence : content.per_build) add(sentence, Verdict::same);
  }
  for (const std::string& sentence : content.slower_where) add(sentence, Verdict::slower);
  for (const std::string& sentence : content.faster_where) add(sentence, Verdict::faster);
  return lines;
}

QStringList method_lines(const DiffContent& content, double width) {
  return content.by_change.empty() ? QStringList()
                                   : wrap_text(content.method, chart_font(FontRole::small), width, 2);
}

/// Those of a panel that stands alone.
std::vector<std::size_t> rows_alone(const DiffContent& content) {
  if (content.panel != DiffPanelKind::rows) return {};
  if (content.top) return content.worst_rows(*content.top);
  const auto largest = content.largest_changes(largest_change_count);
  const bool lists_all = content.by_change.size() <= most_listed_rows;
  return lists_all || largest.empty()
             ? content.worst_rows(lists_all ? most_listed_rows : largest_change_count)
             : largest;
}

std::vector<DiffLayout::Panel> arrange_panels(const DiffContent& content, QRectF area) {
  const std::size_t count = content.by_change.size();
  if (count == 0 || area.height() < DiffPanel::caption_height + 39 || area.width() < 200) return {};
  if (content.panel) {
    auto rows = rows_alone(content);
    rows.resize(std::min(rows.size(), NamedPanel::rows_fitting(area.height())));
    return {{*content.panel, area, std::move(rows)}};
  }
  std::vector<DiffLayout::Panel> panels;
  const QSizeF heat = wanted_heat_size(content);
  const bool lists_all = count <= most_listed_rows && NamedPanel::height_for(count) <= area.height();

  const auto largest = lists_all ? std::vector<std::size_t>() : content.largest_changes(largest_change_count);
  const double largest_height = NamedPanel::height_for(largest.size());
  if (!largest.empty() && area.height() >= least_upper_height + diff_gap + largest_height) {
    const QRectF lower(area.left(), area.bottom() - largest_height, area.width(), largest_height);
    panels.push_back({DiffPanelKind::rows, lower, largest});
    area.setBottom(lower.top() - diff_gap);
  }
  if (const double below = NamedPanel::height_for(count) + diff_gap;
      heat.height() > 0 && lists_all && area.height() >= below + heat.height()) {
    panels.push_back({DiffPanelKind::heat, area.adjusted(0, below, 0, 0)});
    area.setHeight(below - diff_gap);
  } else if (heat.height() > 0 && area.width() >= 520) {
    const double width = std::clamp(heat.width(), area.width() * 0.4, area.width() * 0.6);
    panels.push_back({DiffPanelKind::heat, area.adjusted(area.width() - width, 0, 0, 0)});
    area.setWidth(area.width() - width - 1.5 * diff_gap);
  }
  if (lists_all) {
    panels.push_back({DiffPanelKind::rows, area, {content.by_change.rbegin(), content.by_change.rend()}});
  } else {
    panels.push_back({DiffPanelKind::sorted, area});
  }
  return panels;
}

double natural_panels_height(const DiffContent& content) {
  const std::size_t count = content.by_change.size();
  const double heat = wanted_heat_size(content).height();
  if (count == 0) return 0;
  if (content.panel == DiffPanelKind::rows) return NamedPanel::height_for(rows_alone(content).size());
  if (content.panel == DiffPanelKind::heat) return heat;
  if (content.panel) return 1.3 * least_upper_height;
  if (count <= most_listed_rows) return NamedPanel::height_for(count) + (heat > 0 ? heat + diff_gap : 0);
  const std::size_t largest = content.largest_changes(largest_change_count).size();
  return std::max(heat, least_upper_height + 30) +
         (largest > 0 ? NamedPanel::height_for(largest) + diff_gap : 0);
}

}  // namespace

DiffLayout::DiffLayout(const DiffContent& content, QRectF room, bool has_method)
    : area(room), method(has_method ? method_lines(content, room.width()) : QStringList()) {
  const double for_method = method.empty() ? 0 : method_height * static_cast<double>(method.size()) + 8;
  // A short list needs less than the usual room, and leaves the rest to the notes.
  const double for_panels =
      std::min({220.0, natural_panels_height(content) + for_method + 12, room.height() - note_height});
  notes = note_lines(content, room.width(),
                     static_cast<std::size_t>(std::max(0.0, room.height() - for_panels) / note_height));
  panels = arrange_panels(
      content, room.adjusted(0, note_height * static_cast<double>(notes.size()) + 12, 0, -for_method));
}

int DiffLayout::natural_width(const DiffContent& content) {
  const double heat = wanted_heat_size(content).width();
  if (content.panel == DiffPanelKind::heat) return std::clamp(qRound(heat), 640, 1572);
  return std::clamp(qRound(heat / 0.6), 1012, 1572);
}

int DiffLayout::natural_height(const DiffContent& content, double width) {
  return qCeil(note_height * static_cast<double>(note_lines(content, width, SIZE_MAX).size()) +
               method_height * static_cast<double>(method_lines(content, width).size()) +
               natural_panels_height(content)) +
         22;
}

}  // namespace ks
