#include "widgets/impact/impact_view.h"

#include <algorithm>

#include "engine/analysis/impact/impact_findings.h"
#include "engine/analysis/impact/impact_summary.h"
#include "engine/analysis/selection/offered_settings.h"
#include "widgets/controls/choice_box.h"
#include "widgets/impact/impact_plot.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr const char* boxes_panel = "boxes";

ImpactQuery impact_query_of(const ViewSettings& settings) {
  return {settings.axis, settings.baseline, settings.split, settings.configurations == "all"};
}

}  // namespace

ImpactView::ImpactView(Document& document)
    : ChartView(document, "impact", "Impact"),
      plot_(new ImpactPlot),
      axis_(add_choice("Compare", "impact_axis",
                       [](ViewSettings& settings, const std::string& axis) {
                         settings.axis = axis;
                         settings.baseline.clear();
                         if (settings.split == axis) settings.split.clear();
                       })),
      baseline_(add_choice("Baseline", "impact_baseline",
                           [this](ViewSettings& settings, const std::string& value) {
                             settings.axis = shown_axis_;
                             settings.baseline = value;
                           })),
      split_(add_choice("Split by", "impact_split",
                        [this](ViewSettings& settings, const std::string& axis) {
                          if (!settings.axis.empty() && settings.axis != shown_axis_)
                            settings.baseline.clear();
                          settings.axis = shown_axis_;
                          settings.split = axis.empty() && can_overlay_ ? no_split : axis;
                        })),
      configurations_(add_choice("Configurations", "impact_configurations",
                                 [](ViewSettings& settings, const std::string& which) {
                                   settings.configurations = which == "All" ? "all" : "";
                                 })),
      job_(
          *this,
          [this] {
            return [data = this->document().snapshot(), settings = settings(),
                    filter = this->document().filter()](const std::stop_token&) {
              return analyse(data, settings, filter);
            };
          },
          [this](Result result) { show_result(std::move(result)); }) {
  set_up(plot_, job_);
}

ViewSettings ImpactView::relevant_settings(const ViewSettings& settings) const {
  return {.axis = settings.axis,
          .baseline = settings.baseline,
          .split = settings.split,
          .top = settings.top,
          .panel = settings.panel,
          .configurations = settings.configurations};
}

std::vector<PanelName> ImpactView::panels() const {
  return {{boxes_panel, "The boxes, without numbers"}};
}

void ImpactView::check_settings(const ViewSettings& settings) const {
  check_impact_query(document().data(), impact_query_of(settings));
}

ImpactView::Result ImpactView::analyse(std::shared_ptr<const Dataset> data, const ViewSettings& settings,
                                       const Filter& filter) {
  constexpr std::size_t max_outliers = 50;
  const auto check = [&](const ViewSettings& some) { check_impact_query(*data, impact_query_of(some)); };
  const ImpactQuery query = impact_query_of(offered_settings(settings, check));
  Result result{.impact = analyse_impact(*data, query, filter)};
  const Impact& impact = result.impact;
  result.correctness = analyse_correctness(*data, impact.query.axis, filter);
  Summary& summary = result.summary;
  summary.findings = impact_findings(impact, result.correctness);
  summary.warning = impact.stand_in;
  summary.tables.push_back(impact_table(impact));
  if (result.correctness.says_anything()) summary.tables.push_back(correctness_table(result.correctness));
  for (LinkedTable table : {outliers_table(impact, *data, max_outliers), reasons_table(result.correctness)}) {
    if (!table.table.rows.empty()) summary.tables.push_back(std::move(table));
  }
  // A run above 2^32 items has no 32-bit baseline, and its correctness is still worth showing.
  if (impact.rows.empty() || !result.correctness.says_anything())
    summary.missing_data = impact_missing_data(impact, *data, filter);
  if (settings.top) keep_worst_rows(result.impact, *settings.top);
  result.data = std::move(data);
  return result;
}

void ImpactView::show_result(Result result) {
  const Impact& impact = result.impact;
  std::vector<std::string> axes;
  std::vector<std::string> splits;
  for (const Facet& facet : impact.facets) {
    const bool is_axis = facet.name == impact.query.axis;
    if (facet.varies() || is_axis) axes.push_back(facet.name);
    if (facet.varies() && !is_axis && facet.name != benchmark_facet) splits.push_back(facet.name);
  }
  shown_axis_ = impact.query.axis;
  axis_->set_choices(axes, impact.query.axis);
  baseline_->set_choices(impact.values, impact.query.baseline);
  split_->set_choices(splits, impact.query.split, "Nothing");
  can_overlay_ = std::ranges::any_of(
      splits, [](const std::string& name) { return name == device_facet || name == file_facet; });
  configurations_->set_choices({"Common", "All"}, impact.query.has_all_configurations ? "All" : "Common");
  configurations_->setVisible(impact.is_overlay());
  configurations_->setEnabled(impact.is_overlay());
  correctness_ = std::move(result.correctness);
  plot_->show_impact(std::move(result.impact), std::move(result.data), settings().panel != boxes_panel);
  show_summary(std::move(result.summary));
}

QColor ImpactView::cell_color(const Table& table, std::size_t row, std::size_t column) const {
  if (table.title != correctness_title || row >= correctness_.rows.size()) return {};
  if (column == 0 || column > correctness_.values.size()) return {};
  const auto& tallies = correctness_.rows[row].cells[column - 1].tallies;
  if (tallies.empty()) return theme().muted_text;
  const Check worst = tallies.begin()->first;
  if (worst < Check::passed) return theme().bad;
  if (worst == Check::passed) return theme().good;
  return worst == Check::refused || worst == Check::converted ? theme().caution : theme().muted_text;
}

}  // namespace ks
