#include "engine/analysis/compare/comparison_table.h"

#include <algorithm>
#include <functional>

#include "engine/analysis/compare/findings.h"
#include "engine/analysis/compare/row_facets.h"
#include "engine/analysis/tables/cells.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {
namespace {

/// Fills a table column by column.
class ComparisonColumns {
 public:
  explicit ComparisonColumns(const std::vector<const ComparedRow*>& rows) : rows_(rows) {
    table_.rows.resize(rows.size());
  }

  void add(Column column, const std::function<Cell(const ComparedRow&)>& cell_of) {
    std::vector<Cell> cells;
    cells.reserve(rows_.size());
    for (const ComparedRow* row : rows_) cells.push_back(cell_of(*row));
    if (std::ranges::all_of(cells, [](const Cell& cell) { return cell.text.empty(); })) return;
    table_.columns.push_back(std::move(column));
    for (std::size_t i = 0; i < cells.size(); ++i) table_.rows[i].push_back(std::move(cells[i]));
  }

  void add_both_sides(const Column& column, std::optional<double> SideResult::*number,
                      std::string (*format)(double)) {
    for (const auto side : {&ComparedRow::ref, &ComparedRow::cmp}) {
      add({(side == &ComparedRow::ref ? "Ref " : "Cmp ") + column.name, column.unit},
          [&](const ComparedRow& row) {
            const auto value = row.*side.*number;
            return value ? Cell(*value, format(*value)) : Cell();
          });
    }
  }

  void add_bound(std::string name, double ChangeEstimate::*bound) {
    add({std::move(name)}, [&](const ComparedRow& row) {
      if (!row.estimate || !row.is_bounded()) return Cell();
      return Cell(*row.estimate.*bound, format_change(*row.estimate.*bound));
    });
  }

  Table finish() && { return std::move(table_); }

 private:
  const std::vector<const ComparedRow*>& rows_;
  Table table_;
};

void add_configuration(ComparisonColumns& columns, const std::vector<const ComparedRow*>& rows,
                       TableDetail detail) {
  columns.add({"Benchmark"}, [](const ComparedRow& row) {
    Cell name(row.short_name);
    if (row.short_name != row.benchmark) name.whole_text = row.benchmark;
    return name;
  });
  // Even where these rows are all of one build, since the comparison has others.
  columns.add({std::string(build_facet)}, &ComparedRow::build_name);
  const auto facets = facets_of(rows);
  // Many benchmarks with axes of their own would make a wide table of mostly empty cells.
  constexpr std::size_t most_axis_columns = 6;
  const bool is_merged = detail == TableDetail::brief && facets.size() > most_axis_columns;
  for (const Facet& facet : facets) {
    if (facet.source == FacetSource::device) {
      columns.add({std::string(gpu_facet)}, &ComparedRow::device);
    } else if (facet.source == FacetSource::axis && !is_merged) {
      columns.add({facet.name}, [&](const ComparedRow& row) {
        const auto value = row.axes.find(facet.name).value_or("");
        const auto number = facet.is_numeric ? parse_real(value) : std::nullopt;
        return number ? Cell(*number, display_axis_value(value)) : Cell(std::string(value));
      });
    }
  }
  if (is_merged) columns.add({"Axes"}, [](const ComparedRow& row) { return row.axes.label(); });
}

void add_kernel_totals(ComparisonColumns& columns) {
  for (const bool is_count : {false, true}) {
    for (const auto side : {&KernelChange::ref, &KernelChange::cmp}) {
      const std::string name = side == &KernelChange::ref ? "Ref " : "Cmp ";
      columns.add(is_count ? Column{name + "count"} : Column{name + "total", "s"},
                  [&](const ComparedRow& row) {
                    const KernelTotal total = row.kernel.value_or(KernelChange()).*side;
                    return total.count == 0 ? Cell()
                           : is_count       ? count_cell(total.count)
                                            : seconds_cell(total.total_s);
                  });
    }
  }
}

}  // namespace

std::string remarks_on(const ComparedRow& row) {
  std::vector<std::string> parts{row.reason, row.stand_in, row.note,
                                 row.is_identical_code ? "identical device code" : ""};
  std::erase(parts, "");
  return join(parts, "; ");
}

Table comparison_table(const std::vector<const ComparedRow*>& rows, TableDetail detail) {
  const bool is_full = detail == TableDetail::full;
  ComparisonColumns columns(rows);
  add_configuration(columns, rows, detail);
  columns.add({"Verdict"}, [](const ComparedRow& row) { return std::string(to_string(row.status)); });
  columns.add({"File says"}, &ComparedRow::reported);
  columns.add({"Change"}, [](const ComparedRow& row) {
    return row.estimate ? Cell(row.change(), format_change(row.change())) : Cell();
  });
  if (is_full) {
    columns.add_bound("Low", &ChangeEstimate::low);
    columns.add_bound("High", &ChangeEstimate::high);
  } else {
    columns.add({"Interval"}, interval_text);
  }
  add_kernel_totals(columns);
  columns.add_both_sides({"time", "s"}, &SideResult::time_s, format_seconds);
  columns.add_both_sides({"bandwidth", "B/s"}, &SideResult::bytes_per_s,
                         [](double rate) { return format_scaled(rate, "B/s"); });
  if (is_full) {
    columns.add_both_sides({"noise"}, &SideResult::noise,
                           [](double noise) { return format_percent(noise, 2); });
    columns.add({"Rounds"},
                [](const ComparedRow& row) { return row.rounds > 0 ? count_cell(row.rounds) : Cell(); });
  }
  columns.add({"Remarks"}, [&](const ComparedRow& row) {
    return is_full ? remarks_on(row) : elide(remarks_on(row), 200);
  });
  return std::move(columns).finish();
}

}  // namespace ks
