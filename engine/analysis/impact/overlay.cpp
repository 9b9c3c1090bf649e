#include "engine/analysis/impact/overlay.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace ks {
namespace {

using SourceNames = std::set<std::string_view>;

std::string_view source_of(const ImpactPair& pair, std::string_view facet) {
  return facet_value(*pair.measurement, facet).value_or("");
}

std::map<std::string_view, SourceNames> sources_by_benchmark(const std::vector<ImpactPair>& pairs,
                                                             std::string_view facet) {
  std::map<std::string_view, SourceNames> sources;
  for (const ImpactPair& pair : pairs) {
    if (pair.has_ratio()) sources[pair.measurement->benchmark].insert(source_of(pair, facet));
  }
  return sources;
}

std::string overlay_key(const Measurement& m) {
  return fmt::format("{}\x1d{}\x1d{}", m.benchmark, m.build.text,
                     m.axes.without(file_facet).without(device_facet).key());
}

}  // namespace

bool ImpactPair::has_ratio() const {
  return baseline != nullptr && has_good_time(*measurement) && has_good_time(*baseline);
}

std::string overlay_facet(const std::vector<ImpactPair>& pairs, std::string_view axis) {
  for (const std::string_view facet : {device_facet, file_facet}) {
    const auto varies = [](const auto& benchmark) { return benchmark.second.size() > 1; };
    if (facet != axis && std::ranges::any_of(sources_by_benchmark(pairs, facet), varies))
      return std::string(facet);
  }
  return {};
}

std::optional<std::size_t> keep_common_configurations(std::vector<ImpactPair>& pairs,
                                                      std::string_view facet) {
  auto wanted = sources_by_benchmark(pairs, facet);
  if (std::ranges::all_of(wanted, [](const auto& benchmark) { return benchmark.second.size() == 1; }))
    return 0;
  std::unordered_map<std::string, SourceNames> measured_by;
  for (const ImpactPair& pair : pairs) {
    if (pair.has_ratio()) measured_by[overlay_key(*pair.measurement)].insert(source_of(pair, facet));
  }
  const auto is_common = [&](const ImpactPair& pair) {
    const SourceNames& sources = wanted[pair.measurement->benchmark];
    return sources.size() > 1 && measured_by[overlay_key(*pair.measurement)] == sources;
  };
  std::set<std::string_view> kept_benchmarks;
  for (const ImpactPair& pair : pairs) {
    if (is_common(pair)) kept_benchmarks.insert(pair.measurement->benchmark);
  }
  if (kept_benchmarks.empty()) return std::nullopt;
  const auto before = std::ranges::count_if(pairs, &ImpactPair::has_ratio);
  // A pair without a ratio stays with its benchmark, where it may stand for a wrong result.
  std::erase_if(pairs, [&](const ImpactPair& pair) {
    return pair.has_ratio() ? !is_common(pair) : !kept_benchmarks.contains(pair.measurement->benchmark);
  });
  return before - std::ranges::count_if(pairs, &ImpactPair::has_ratio);
}

}  // namespace ks
