#include "widgets/impact/impact_view.h"

#include "engine/analysis/impact/impact_findings.h"
#include "engine/analysis/impact/impact_summary.h"
#include "widgets/controls/choice_box.h"
#include "widgets/impact/impact_plot.h"
#include "widgets/theme/theme.h"

namespace ks {

ImpactView::ImpactView(Document& document)
    : ChartView(document, "Impact"),
      plot_(new ImpactPlot),
      axis_(add_choice("Compare", "impact_axis",
                       [this](const std::string& axis) {
                         query_ = {axis, {}, query_.split == axis ? "" : query_.split};
                       })),
      baseline_(add_choice("Baseline", "impact_baseline",
                           [this](const std::string& value) {
                             query_ = {shown_axis_, value, query_.split};
                           })),
      split_(add_choice("Split by", "impact_split",
                        [this](const std::string& axis) {
                          query_ = {shown_axis_, query_.baseline, axis};
                        })),
      job_(
          *this,
          [this] {
            return [data = this->document().snapshot(), query = query_, filter = this->document().filter()](
                       const std::stop_token&) { return analyse(data, query, filter); };
          },
          [this](Result result) { show_result(std::move(result)); }) {
  set_up(plot_, job_);
}

void ImpactView::configure(const ViewSettings& options) {
  const ImpactQuery query{options.axis, options.baseline, options.split};
  check_impact_query(document().data(), query);
  query_ = query;
  job_.request();
}

ImpactView::Result ImpactView::analyse(std::shared_ptr<const Dataset> data, const ImpactQuery& query,
                                       const Filter& filter) {
  constexpr std::size_t max_outliers = 50;
  Result result{.impact = analyse_impact(*data, query, filter)};
  const Impact& impact = result.impact;
  result.correctness = analyse_correctness(*data, impact.query.axis, filter);
  Summary& summary = result.summary;
  summary.findings = impact_findings(impact, result.correctness);
  summary.tables.push_back(impact_table(impact));
  if (result.correctness.says_anything()) summary.tables.push_back(correctness_table(result.correctness));
  for (LinkedTable table : {outliers_table(impact, *data, max_outliers), reasons_table(result.correctness)}) {
    if (!table.table.rows.empty()) summary.tables.push_back(std::move(table));
  }
  // A run above 2^32 items has no 32-bit baseline, and its correctness is still worth showing.
  if (impact.rows.empty() || !result.correctness.says_anything())
    summary.missing_data = impact_missing_data(impact, *data, filter);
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
  correctness_ = std::move(result.correctness);
  plot_->show_impact(std::move(result.impact), std::move(result.data));
  show_summary(std::move(result.summary));
}

void ImpactView::forget_choices() {
  query_ = {};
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
