#include "widgets/builds/builds_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/stages/history.h"
#include "engine/analysis/stages/ranking_chart.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/error.h"
#include "engine/base/units.h"
#include "widgets/controls/choice_box.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

/// One for each Verdict comes first.
constexpr std::size_t unpaired_series = 4;

std::vector<ColorKey> build_series() {
  std::vector<ColorKey> series;
  for (const Verdict verdict : {Verdict::faster, Verdict::slower, Verdict::same, Verdict::unsure})
    series.push_back({std::string(to_string(verdict)), theme().verdict_color(verdict)});
  series.push_back({"from other rounds", theme().muted_text});
  return series;
}

BarRow bar_of_build(const BuildRow& build, const BuildLabel& reference) {
  const auto series_of = [](std::optional<Verdict> verdict) {
    return verdict ? index_of(*verdict) : unpaired_series;
  };
  BarRow row{build.label, build.note, build.label + "\n" + build.note};
  row.origins = origins_of(build);
  row.is_banded = build.is_set_off;
  if (build.build == reference || !build.change) return row;
  row.segments = {{series_of(build.verdict), 0, *build.change}};
  for (const BuildMark& mark : build.marks) {
    row.marks.push_back(
        {series_of(mark.verdict),
         mark.verdict ? verdict_shape(*mark.verdict) : Shape::diamond,
         mark.change,
         {mark.measurement},
         fmt::format("{}\n{}: {} {}", build.build.text, mark.label, format_change(mark.change),
                     mark.verdict ? to_string(*mark.verdict) : "")});
  }
  return row;
}

}  // namespace

BuildsView::BuildsView(Document& document, std::string name, const QString& title, Analysis analyse)
    : ChartView(document, std::move(name), title, Remedy::run_comparison),
      plot_(new BarPlot(build_series)),
      job_(
          *this,
          [this, analyse] {
            ViewSettings chosen = settings();
            if (!chosen.margin) chosen.margin = this->document().settings("diff").margin;
            return [analyse, data = this->document().snapshot(), chosen, filter = this->document().filter()](
                       const std::stop_token&) { return analyse(*data, chosen, filter); };
          },
          [this](BuildChart chart) { show_chart(std::move(chart)); }) {
  set_up(plot_, job_);
  connect(&document, &Document::settings_changed, &job_, [this](const std::string& view) {
    if (view == "diff") job_.request();
  });
}

void BuildsView::show_chart(BuildChart chart) {
  BarChart bars{chart.title, chart.subtitle, {}, chart.reference.text};
  for (const BuildRow& build : chart.rows) bars.rows.push_back(bar_of_build(build, chart.reference));
  plot_->show_chart(std::move(bars));
  show_choices(chart);
  show_summary({chart.missing_data, std::move(chart.tables), std::move(chart.findings), chart.warning});
}

QColor BuildsView::cell_color(const Table& table, std::size_t row, std::size_t column) const {
  const std::string& text = table.rows[row][column].text;
  if (table.title != "Source changes" || text.starts_with("+++ ")) return {};
  return text.starts_with('+') ? theme().good : text.starts_with('-') ? theme().bad : QColor();
}

HistoryView::HistoryView(Document& document)
    : BuildsView(document, "history", "History",
                 [](const Dataset& data, const ViewSettings& settings, const Filter& filter) {
                   return history_chart(data, {settings.baseline}, settings.margin, filter);
                 }),
      reference_(add_choice("Ref", "history_reference", [](ViewSettings& settings, const std::string& build) {
        settings.baseline = build;
      })) {}

ViewSettings HistoryView::relevant_settings(const ViewSettings& settings) const {
  // `report` refuses an option that no view of its data has a use for.
  if (history_references(document().data()).empty()) return {};
  return {.baseline = settings.baseline, .margin = settings.margin};
}

void HistoryView::check_settings(const ViewSettings& settings) const {
  const auto builds = history_references(document().data());
  if (settings.baseline.empty() || std::ranges::count(builds, settings.baseline) > 0) return;
  throw Error(ErrorKind::bad_input, fmt::format("the history has no measured build '{}'; it has {}",
                                                settings.baseline, list_in_words(builds, 20)));
}

void HistoryView::show_choices(const BuildChart& chart) {
  reference_->set_choices(history_references(document().data()), chart.reference.text);
}

RankingView::RankingView(Document& document)
    : BuildsView(document, "ranking", "Ranking",
                 [](const Dataset& data, const ViewSettings& settings, const Filter& filter) {
                   return ranking_chart(data, settings.margin, filter);
                 }) {}

ViewSettings RankingView::relevant_settings(const ViewSettings& settings) const {
  return document().data().has_stage(StageKind::race) ? ViewSettings{.margin = settings.margin}
                                                      : ViewSettings();
}

}  // namespace ks
