#include "engine/analysis/selection/facet_builder.h"

#include <algorithm>
#include <utility>

#include "engine/base/text.h"

namespace ks {

void FacetBuilder::set(std::string_view name, FacetSource source, std::size_t row, std::string_view value) {
  auto named = by_name_.find(name);
  if (named == by_name_.end()) {
    named = by_name_.emplace(name, entries_.size()).first;
    entries_.emplace_back().facet = {
        .name = std::string(name), .source = source, .positions = std::vector(row_count_, Facet::absent)};
  }
  auto& [facet, position_of] = entries_[named->second];
  auto known = position_of.find(value);
  if (known == position_of.end()) {
    known = position_of.emplace(value, static_cast<std::uint32_t>(facet.values.size())).first;
    facet.values.emplace_back(value);
  }
  facet.positions[row] = known->second;
}

void FacetBuilder::sort_values(Entry& entry) {
  Facet& facet = entry.facet;
  if (facet.source == FacetSource::build) {
    // Ref comes first, as in every comparison.
    std::ranges::stable_sort(facet.values, {},
                             [](const std::string& label) { return label != ref_label.text; });
  } else if (facet.source == FacetSource::axis && facet.name != file_facet) {
    std::ranges::sort(facet.values, axis_value_less);
  }
  std::vector<std::uint32_t> moved_to(facet.values.size());
  for (std::uint32_t i = 0; i < facet.values.size(); ++i) moved_to[entry.position_of.at(facet.values[i])] = i;
  for (std::uint32_t& position : facet.positions) {
    if (position != Facet::absent) position = moved_to[position];
  }
}

std::vector<Facet> FacetBuilder::finish() && {
  std::vector<Facet> facets;
  for (Entry& entry : entries_) {
    Facet& facet = entry.facet;
    if (facet.source != FacetSource::axis && !facet.varies()) continue;
    sort_values(entry);
    const auto is_number = [](const std::string& value) { return parse_real(value).has_value(); };
    facet.is_numeric = facet.source == FacetSource::axis && std::ranges::all_of(facet.values, is_number);
    facets.push_back(std::move(facet));
  }
  return facets;
}

}  // namespace ks
