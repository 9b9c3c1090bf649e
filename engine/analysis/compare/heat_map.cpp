#include "engine/analysis/compare/heat_map.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/analysis/compare/row_facets.h"

namespace ks {
namespace {

constexpr std::string_view absent_heat_value = "(none)";

/// Rows that lack an axis get a place of their own on it, so that the map drops none.
void give_absent_rows_a_value(Facet& facet) {
  if (std::ranges::count(facet.positions, Facet::absent) == 0) return;
  std::ranges::replace(facet.positions, Facet::absent, static_cast<std::uint32_t>(facet.values.size()));
  facet.values.emplace_back(absent_heat_value);
}

/// Finite even where Cmp takes no time at all.
double log_ratio_of(const ComparedRow& row) {
  return std::log1p(std::max(row.change(), -1 + 1e-9));
}

std::size_t heat_position(const Facet* facet, std::size_t row) {
  return facet ? facet->positions[row] : 0;
}

/// Akaike's criterion of giving each cell one change: lower explains more with fewer cells.
double heat_misfit(const std::vector<const ComparedRow*>& rows, const Facet* x, const Facet* y) {
  struct Sums {
    double count = 0;
    double sum = 0;
    double squares = 0;
  };
  std::map<std::pair<std::size_t, std::size_t>, Sums> cells;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Sums& cell = cells[{heat_position(x, i), heat_position(y, i)}];
    const double value = log_ratio_of(*rows[i]);
    cell = {cell.count + 1, cell.sum + value, cell.squares + value * value};
  }
  const auto count = static_cast<double>(rows.size());
  // Changes within 0.1% of each other are as good as equal.
  double residual = count * 1e-6;
  for (const auto& [position, cell] : cells) residual += cell.squares - cell.sum * cell.sum / cell.count;
  // Empty cells count too: they take room and show nothing.
  const std::size_t area = (x ? x->values.size() : 1) * (y ? y->values.size() : 1);
  // An axis that only some benchmarks have lumps all the others together.
  const auto is_partial = [](const Facet* axis) { return axis && axis->values.back() == absent_heat_value; };
  return count * std::log(residual) + 2 * static_cast<double>(area) +
         (is_partial(x) || is_partial(y) ? count : 0);
}

struct HeatChoice {
  const Facet* x = nullptr;
  const Facet* y = nullptr;
};

/// Pairs grow with the square of the axes, so of very many only those that explain most alone are paired.
std::vector<const Facet*> heat_candidates(const std::vector<const ComparedRow*>& rows,
                                          const std::vector<Facet>& facets) {
  constexpr std::size_t most_candidates = 16;
  std::vector<std::pair<double, const Facet*>> ranked;
  ranked.reserve(facets.size());
  for (const Facet& facet : facets)
    ranked.emplace_back(facets.size() > most_candidates ? heat_misfit(rows, &facet, nullptr) : 0, &facet);
  std::ranges::sort(ranked);
  std::vector<const Facet*> candidates(std::min(ranked.size(), most_candidates));
  for (std::size_t i = 0; i < candidates.size(); ++i) candidates[i] = ranked[i].second;
  return candidates;
}

HeatChoice complete_choice(const std::vector<const ComparedRow*>& rows, const std::vector<Facet>& facets,
                           const HeatChoice& asked) {
  if (facets.size() == 1) return asked.x ? asked : HeatChoice{nullptr, &facets.front()};
  HeatChoice best;
  double least = 0;
  const std::vector<const Facet*> candidates = heat_candidates(rows, facets);
  for (const Facet* x : asked.x ? std::vector{asked.x} : candidates) {
    for (const Facet* y : asked.y ? std::vector{asked.y} : candidates) {
      if (x == y) continue;
      // Long names read better as lines, and so does the longer list.
      const auto rank = [](const Facet& d) {
        return std::pair(d.source != FacetSource::axis, d.values.size());
      };
      if (!asked.x && !asked.y && rank(*x) > rank(*y)) continue;
      if (const double misfit = heat_misfit(rows, x, y); !best.x || misfit < least) {
        best = {x, y};
        least = misfit;
      }
    }
  }
  return best;
}

HeatAxis heat_axis(const Facet* facet) {
  if (!facet) return {{}, {""}};
  HeatAxis axis{facet->name, {}};
  for (std::size_t i = 0; i < facet->values.size(); ++i) axis.labels.push_back(facet->label(i));
  return axis;
}

}  // namespace

HeatMap heat_map(const Comparison& comparison, std::string_view x, std::string_view y) {
  const auto rows = estimated_rows(comparison);
  auto facets = facets_of(rows);
  std::ranges::for_each(facets, give_absent_rows_a_value);
  std::erase_if(facets,
                [](const Facet& d) { return d.values.size() < 2 || d.values.size() > most_heat_values; });
  if (facets.empty()) return {};

  HeatMap map;
  map.choices = facet_names(facets);
  const auto named = [&](std::string_view name) -> const Facet* {
    const auto spelled = spell_facet(name, map.choices);
    return spelled ? find_facet(facets, *spelled) : nullptr;
  };
  HeatChoice choice{named(x), named(y)};
  if (choice.y == choice.x) choice.y = nullptr;
  // A cell that pooled builds would let one's gain hide another's loss.
  if (const auto builds = std::ranges::find(facets, FacetSource::build, &Facet::source);
      builds != facets.end() && choice.x != &*builds && choice.y != &*builds) {
    if (choice.y == nullptr) {
      choice.y = &*builds;
    } else if (choice.x == nullptr) {
      choice.x = &*builds;
    }
  }
  choice = complete_choice(rows, facets, choice);
  map.x = heat_axis(choice.x);
  map.y = heat_axis(choice.y);
  map.cells.resize(map.x.labels.size() * map.y.labels.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    HeatCell& cell = map.cells[heat_position(choice.y, i) * map.x.labels.size() + heat_position(choice.x, i)];
    cell.rows.push_back(static_cast<std::size_t>(rows[i] - comparison.rows.data()));
    cell.slower += rows[i]->status == RowStatus::slower ? 1 : 0;
    cell.faster += rows[i]->status == RowStatus::faster ? 1 : 0;
  }
  for (HeatCell& cell : map.cells) {
    double sum = 0;
    for (const std::size_t row : cell.rows) sum += log_ratio_of(comparison.rows[row]);
    if (!cell.rows.empty()) cell.mean_change = std::expm1(sum / static_cast<double>(cell.rows.size()));
  }
  return map;
}

}  // namespace ks
