#include "engine/analysis/compare/comment_table.h"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/analysis/compare/comparison_table.h"
#include "engine/analysis/compare/row_facets.h"
#include "engine/analysis/tables/wording.h"

namespace ks {

SharedConfiguration shared_configuration(const Comparison& comparison) {
  if (comparison.rows.size() < 2) return {};
  SharedConfiguration shared{.has_one_benchmark = true};
  for (const Facet& facet : facets_of(by_importance(comparison))) {
    if (facet.source == FacetSource::benchmark) shared.has_one_benchmark = false;
    const bool is_constant = !facet.varies() && std::ranges::count(facet.positions, Facet::absent) == 0;
    if (facet.source == FacetSource::axis && is_constant) shared.axes.set(facet.name, facet.values.front());
  }
  return shared;
}

Table comment_table(const std::vector<const ComparedRow*>& rows, const SharedConfiguration& shared) {
  std::vector<ComparedRow> trimmed;
  trimmed.reserve(rows.size());
  std::vector<const ComparedRow*> refs;
  std::set<std::string_view> constant_axes;
  for (const AxisValue& axis : shared.axes) constant_axes.insert(axis.name);
  for (const ComparedRow* whole : rows) {
    ComparedRow& row = trimmed.emplace_back(*whole);
    refs.push_back(&row);
    if (shared.has_one_benchmark) row.short_name.clear();
    row.axes = {};
    for (const auto& [name, value] : whole->axes) {
      if (!constant_axes.contains(name)) row.axes.set(name, value);
    }
    row.reported.clear();
    if (row.status == RowStatus::unsure && row.is_bounded()) row.reason.clear();
    row.ref.bytes_per_s = row.cmp.bytes_per_s = std::nullopt;
  }
  Table table = comparison_table(refs, TableDetail::brief);

  const auto drop = [&](std::string_view name) {
    // From the right, since an axis may have the same name.
    const auto column = std::ranges::find(table.columns.rbegin(), table.columns.rend(), name, &Column::name);
    if (column == table.columns.rend()) return;
    const auto position = table.columns.rend() - column - 1;
    table.columns.erase(table.columns.begin() + position);
    for (auto& cells : table.rows) cells.erase(cells.begin() + position);
  };
  const auto all_are = [&](RowStatus status) {
    return std::ranges::count(rows, status, &ComparedRow::status) == std::ssize(rows);
  };
  if (all_are(RowStatus::same) || all_are(RowStatus::unsure)) drop("Verdict");
  if (all_are(RowStatus::same)) drop("Interval");
  constexpr std::size_t longest_cell = 200;
  for (auto& cells : table.rows) {
    for (Cell& cell : cells) cell.text = elide(cell.text, longest_cell);
  }
  return table;
}

}  // namespace ks
