#include "engine/analysis/compare/dimensions.h"

#include <algorithm>
#include <map>

#include "engine/base/text.h"

namespace ks {
namespace {

/// Gathers one dimension's values in the order in which they appear.
class DimensionBuilder {
 public:
  DimensionBuilder(std::string name, Dimension::Source source, std::size_t row_count)
      : dimension_{std::move(name), source, {}, std::vector(row_count, Dimension::absent)} {}

  const std::string& name() const { return dimension_.name; }

  void set(std::size_t row, const std::string& value) {
    const auto [entry, is_new] = positions_.try_emplace(value, positions_.size());
    if (is_new) dimension_.values.push_back(value);
    dimension_.positions[row] = entry->second;
  }

  Dimension finish() && {
    if (dimension_.source != Dimension::Source::axis) return std::move(dimension_);
    auto& values = dimension_.values;
    std::ranges::sort(values, axis_value_less);
    std::vector<std::size_t> moved_to(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) moved_to[positions_.at(values[i])] = i;
    for (std::size_t& position : dimension_.positions) {
      if (position != Dimension::absent) position = moved_to[position];
    }
    dimension_.is_numeric =
        std::ranges::all_of(values, [](const std::string& value) { return parse_real(value).has_value(); });
    return std::move(dimension_);
  }

 private:
  Dimension dimension_;
  std::map<std::string, std::size_t> positions_;
};

}  // namespace

std::string Dimension::label(std::size_t position) const {
  return source == Source::axis ? display_axis_value(values[position]) : values[position];
}

std::vector<Dimension> dimensions_of(const std::vector<const ComparedRow*>& rows) {
  std::vector<DimensionBuilder> builders{{"Benchmark", Dimension::Source::benchmark, rows.size()},
                                         {"GPU", Dimension::Source::device, rows.size()}};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    builders[0].set(i, rows[i]->short_name);
    builders[1].set(i, rows[i]->device());
    // A new axis goes after the one that it follows in its row, so that every benchmark's order is kept.
    std::ptrdiff_t next = 2;
    for (const auto& [name, value] : rows[i]->axes) {
      auto builder = std::ranges::find(builders.begin() + 2, builders.end(), name, &DimensionBuilder::name);
      if (builder == builders.end()) {
        builder = builders.emplace(builders.begin() + next, name, Dimension::Source::axis, rows.size());
      }
      next = builder - builders.begin() + 1;
      builder->set(i, value);
    }
  }
  std::vector<Dimension> dimensions;
  for (DimensionBuilder& builder : builders) {
    Dimension dimension = std::move(builder).finish();
    if (dimension.source == Dimension::Source::axis || dimension.values.size() > 1) {
      dimensions.push_back(std::move(dimension));
    }
  }
  return dimensions;
}

std::vector<const ComparedRow*> estimated_rows(const Comparison& comparison) {
  std::vector<const ComparedRow*> rows;
  for (const ComparedRow& row : comparison.rows) {
    if (row.estimate) rows.push_back(&row);
  }
  return rows;
}

}  // namespace ks
