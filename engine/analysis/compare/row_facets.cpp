#include "engine/analysis/compare/row_facets.h"

#include <algorithm>

#include "engine/analysis/selection/facet_builder.h"

namespace ks {

std::vector<Facet> facets_of(const std::vector<const ComparedRow*>& rows) {
  // Apart from the axes, which may have the same names.
  FacetBuilder others(rows.size());
  FacetBuilder axes(rows.size());
  std::vector<std::string_view> order;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const ComparedRow& row = *rows[i];
    others.set(benchmark_facet, FacetSource::benchmark, i, row.short_name);
    others.set(device_facet, FacetSource::device, i, row.device());
    others.set(build_facet, FacetSource::build, i, row.build.text);
    const std::string* previous = nullptr;
    for (const auto& [name, value] : row.axes) {
      // A new axis goes after the one that it follows in its row, so that every benchmark's order is kept.
      if (!axes.has(name))
        order.insert(previous ? std::ranges::find(order, *previous) + 1 : order.begin(), name);
      axes.set(name, FacetSource::axis, i, value);
      previous = &name;
    }
  }
  std::vector<Facet> facets = std::move(others).finish();
  const std::size_t first_axis = facets.size();
  facets.resize(first_axis + order.size());
  for (Facet& axis : std::move(axes).finish()) {
    const std::size_t place = std::ranges::find(order, axis.name) - order.begin();
    facets[first_axis + place] = std::move(axis);
  }
  return facets;
}

std::vector<const ComparedRow*> estimated_rows(const Comparison& comparison) {
  std::vector<const ComparedRow*> rows;
  for (const ComparedRow& row : comparison.rows) {
    if (row.estimate) rows.push_back(&row);
  }
  return rows;
}

}  // namespace ks
