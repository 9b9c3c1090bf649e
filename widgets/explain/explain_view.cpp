#include "widgets/explain/explain_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/causes/cause_report.h"
#include "engine/analysis/kernels/kernel_name.h"
#include "engine/base/text.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

std::vector<ColorKey> explain_series() {
  const Theme& look = theme();
  return {{"Baseline", blend(look.background, look.text, 0.45)}, {"Compared", look.series_color(0)}};
}

const ExplainedRow* row_to_explain(const std::vector<ExplainedRow>& rows,
                                   const std::vector<MeasurementId>& selected) {
  const MeasurementSet chosen(selected);
  for (const auto side : {&ExplainedRow::cmp, &ExplainedRow::ref}) {
    const auto row =
        std::ranges::find_if(rows, [&](const ExplainedRow& one) { return chosen.contains(one.*side); });
    if (row != rows.end()) return &*row;
  }
  return &rows.front();
}

std::vector<BarRow> kernel_bars(const ExplainedRow& row) {
  constexpr std::size_t most_kernels = 5;
  std::vector<BarRow> bars;
  for (std::size_t i = 0; row.change && i < std::min(most_kernels, row.kernels.size()); ++i) {
    const KernelVersions& kernel = row.kernels[i];
    for (const bool is_cmp : {false, true}) {
      const auto& side = is_cmp ? kernel.cmp : kernel.ref;
      const double time_s = side ? side->use.total_s : 0;
      const std::string& name = (side ? *side : kernel.any()).use.name;
      const std::size_t count = side ? side->use.count : 0;
      bars.push_back({fmt::format("{}: {}", is_cmp ? row.cmp_name : row.ref_name, kernel_template_name(name)),
                      count == 0   ? "not launched"
                      : count == 1 ? format_seconds(time_s)
                                   : fmt::format("{} in {} launches", format_seconds(time_s), count),
                      name,
                      {{is_cmp ? 1U : 0U, 0, time_s}}});
    }
  }
  return bars;
}

}  // namespace

ExplainView::ExplainView(Document& document)
    : ChartView(document, "explain", "Why", Remedy::run_comparison),
      plot_(new BarPlot(explain_series)),
      job_(
          *this,
          [this] {
            const Document& source = this->document();
            return [data = source.snapshot(),
                    question = Question{source.settings("diff").margin, source.filter(),
                                        source.selection().measurements}](const std::stop_token& stop) {
              return analyse(*data, question, stop);
            };
          },
          [this](Result result) {
            // Code that never ran has no times.
            plot_->xAxis->setVisible(!result.chart.rows.empty());
            plot_->xAxis->grid()->setVisible(!result.chart.rows.empty());
            plot_->yAxis->setVisible(!result.chart.rows.empty());
            plot_->show_chart(std::move(result.chart));
            show_summary(std::move(result.summary));
            if (std::exchange(must_select_row_, false)) this->document().select({std::move(result.sides)});
          }) {
  set_up(plot_, job_);
  connect(&document, &Document::selection_changed, &job_, &BackgroundJob::request);
  connect(&document, &Document::settings_changed, &job_, [this](const std::string& view) {
    if (view == "diff") job_.request();
  });
}

void ExplainView::select_explained_row() {
  must_select_row_ = true;
  job_.request();
}

ExplainView::Result ExplainView::analyse(const Dataset& data, const Question& question,
                                         const std::stop_token& stop) {
  constexpr std::size_t most_assembly_rows = 300;
  const bool has_kernels = !data.dispatches.empty() || !data.kernel_code.empty();
  Filter filter = question.filter;
  // The selection may lie in an earlier attempt, or in another commit than the confirmed one.
  if (!question.selected.empty() &&
      (data.has_stage(StageKind::attempt) || data.has_stage(StageKind::probe))) {
    const Measurement& selected = data.measurements.at(index_of(question.selected.front()));
    if (selected.build != data.baseline_of(selected.stage))
      filter = filter.narrowed("Build=" + selected.build.text);
  }
  const auto rows = has_kernels && !are_two_traces(data) ? explain_rows(data, question.margin, filter, stop)
                                                         : std::vector<ExplainedRow>();
  if (std::ranges::none_of(rows, &ExplainedRow::has_evidence)) {
    return {{},
            {rows.empty() || rows.front().differs
                 ? "Why needs a GPU run of two builds or of several offset types, with its kernels."
                 : "No row differs, so there is nothing to explain."}};
  }
  const ExplainedRow& row = *row_to_explain(rows, question.selected);
  Result result{.summary = {.findings = row_findings(row)}, .sides = {row.cmp, row.ref}};
  result.chart = {row_headline(row), join(result.summary.findings, " "), kernel_bars(row)};
  result.summary.findings.insert(result.summary.findings.begin(), result.chart.title + ".");
  for (Table table : {figure_table(row), assembly_table(row, most_assembly_rows)}) {
    const std::size_t count = table.rows.size();
    if (count > 0)
      result.summary.tables.push_back(
          {std::move(table), std::vector<std::vector<Origin>>(count, {{row.cmp}})});
  }
  result.summary.tables.push_back(explained_row_table(rows));
  return result;
}

QColor ExplainView::cell_color(const Table& table, std::size_t row, std::size_t column) const {
  const auto& cells = table.rows[row];
  const bool differs = table.title == "Figures" ? column > 0 && cells[1].text != cells[2].text
                                                : table.title == "Assembly" && !cells[1].text.empty();
  return differs ? theme().caution : QColor();
}

}  // namespace ks
