// Gathers facets from any kind of row, in one pass.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/selection/facets.h"

namespace ks {

class FacetBuilder {
 public:
  explicit FacetBuilder(std::size_t row_count) : row_count_(row_count) {}

  /// The first call with a name makes its facet, and decides its source.
  void set(std::string_view name, FacetSource source, std::size_t row, std::string_view value);
  bool has(std::string_view name) const { return by_name_.contains(name); }
  /// In order of appearance. A facet that is no axis is left out unless it varies.
  std::vector<Facet> finish() &&;

 private:
  struct Entry {
    Facet facet;
    std::map<std::string, std::uint32_t, std::less<>> position_of;
  };
  static void sort_values(Entry& entry);

  std::size_t row_count_;
  std::deque<Entry> entries_;
  std::map<std::string, std::size_t, std::less<>> by_name_;
};

}  // namespace ks
