// Opens, sorts, filters, scrolls and selects a very large results table in the real window, under the impact
// chart of the same results, and reports the longest stall of the GUI thread in each step.
//   QT_QPA_PLATFORM=offscreen window_table_bench [ROWS]
#include <QHeaderView>
#include <QLineEdit>
#include <random>

#include "app/window/workspace/results_table.h"
#include "tests/bench/window_stalls.h"

namespace ks::bench {
namespace {

Dataset synthetic_results(int rows) {
  Dataset data;
  std::mt19937 random(1);
  std::uniform_real_distribution<double> time_s(1e-5, 2e-5);
  for (int row = 0; row < rows; ++row) {
    data.measurements.push_back(
        {.benchmark = fmt::format("synthetic_{}", row / 2 % 5),
         .axes = {{"OffsetT", row % 2 == 0 ? "I32" : "I64"}, {"Elements", std::to_string(row / 10 + 1)}},
         .time_s = time_s(random)});
  }
  return data;
}

void run_table_bench(int rows) {
  const TemporaryFolder home;
  const auto window = show_window(home);
  auto& table = *window->findChild<ResultsTable*>();
  auto& filter = *window->findChild<QLineEdit*>("filter");
  const auto& chart = *window->findChild<View*>("view_impact");
  bool has_changed = false;
  QObject::connect(&table.results(), &ResultsModel::rows_changed,
                   [&] { has_changed = table.model()->rowCount() > 0; });
  const auto has_new_rows = [&] { return std::exchange(has_changed, false); };
  const auto shows_benchmarks = [&](std::size_t count) {
    return [&, count] {
      const auto tables = chart.tables();
      return !tables.empty() && tables.front().rows.size() == count && has_new_rows();
    };
  };

  Dataset data = synthetic_results(rows);
  fmt::print("{} rows\n", rows);
  for (const Step& step : std::initializer_list<Step>{
           {"open", [&] { window->session().open(std::move(data), {.files = {"synthetic"}}); },
            shows_benchmarks(5)},
           {"sort", [&] { emit table.horizontalHeader()->sectionClicked(3); }, has_new_rows},
           {"scroll", [&] { table.scrollToBottom(); }},
           {"select one", [&] { table.selectRow(rows - 1); }},
           {"select all", [&] { table.selectAll(); }},
           {"filter that selection", [&] { filter.setText("synthetic_3"); }, shows_benchmarks(1)},
           {"select all that is left", [&] { table.clearSelection(), table.selectAll(); }},
           {"scatter it by unfiltering", [&] { filter.clear(); }, shows_benchmarks(5)},
           {"close", [&] { window->session().close(); }}}) {
    time_step(step);
  }
}

}  // namespace
}  // namespace ks::bench

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  const int rows = QApplication::arguments().value(1, "1000000").toInt();
  ks::bench::run_table_bench(std::max(rows, 10));
}
