#include "engine/analysis/impact/impact.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "engine/analysis/impact/correctness.h"
#include "engine/analysis/impact/overlay.h"
#include "engine/analysis/tables/notices.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/error.h"
#include "engine/base/statistics.h"
#include "engine/base/text.h"

namespace ks {
namespace {

/// A named choice with few values makes the clearest comparison. Sizes and benchmarks make the least.
std::string default_impact_axis(const std::vector<Facet>& facets) {
  if (find_facet(facets, offset_axis) != nullptr) return std::string(offset_axis);
  const auto rank = [](const Facet& d) {
    const bool is_choice =
        d.varies() && !d.is_numeric && d.source != FacetSource::benchmark && d.source != FacetSource::build;
    return std::tuple(!is_choice, d.name != "Impl", d.values.size());
  };
  const auto best = std::ranges::min_element(facets, {}, rank);
  return best == facets.end() || std::get<0>(rank(*best)) ? "" : best->name;
}

bool is_build_facet(std::string_view name) {
  return name == build_facet || name == side_facet;
}

void resolve_impact_query(const ImpactQuery& asked, const BuildLabel& ref_build, Impact& impact) {
  const auto names = facet_names(impact.facets);
  ImpactQuery& query = impact.query;
  query.axis = asked.axis.empty() ? default_impact_axis(impact.facets) : match_facet(asked.axis, names);
  if (const Facet* axis = find_facet(impact.facets, query.axis)) impact.values = axis->values;
  if (!asked.baseline.empty()) {
    query.baseline =
        match_choice(trim(query.axis + " value"), canonical_axis_value(asked.baseline), impact.values);
  } else if (!impact.values.empty()) {
    const std::string usual = is_build_facet(query.axis) ? ref_build.text : "I32";
    query.baseline = std::ranges::count(impact.values, usual) > 0 ? usual : impact.values.front();
  }
  query.has_all_configurations = asked.has_all_configurations;
  if (asked.split.empty() ||
      (equals_ignoring_case(asked.split, no_split) && !spell_facet(asked.split, names)))
    return;
  query.split = match_facet(asked.split, names);
  if (query.split == query.axis) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{} is the axis compared; split by another one", query.axis));
  }
}

/// Equal for measurements that differ at most along `axis`.
std::string impact_match_key(const Measurement& m, std::string_view axis) {
  const auto unless = [&](std::string_view name, std::string_view value) {
    return name == axis && !m.axes.find(axis) ? std::string_view() : value;
  };
  return fmt::format(
      "{}\x1d{}\x1d{}\x1d{}", unless(benchmark_facet, m.benchmark), unless(device_facet, m.device),
      unless(axis == side_facet ? side_facet : build_facet, m.build.text), m.axes.without(axis).key());
}

/// Finds each measurement's baseline. A configuration that was repeated pairs off in order.
class BaselineIndex {
 public:
  BaselineIndex(const Dataset& data, const ImpactQuery& query) : axis_(query.axis) {
    for (const Measurement& m : data.measurements) {
      if (facet_value(m, axis_) == query.baseline)
        entries_[impact_match_key(m, axis_)].baselines.push_back(&m);
    }
  }

  const Measurement* take(const Measurement& measurement, std::string_view value) {
    const auto found = entries_.find(impact_match_key(measurement, axis_));
    if (found == entries_.end()) return nullptr;
    Entry& entry = found->second;
    return entry.baselines[std::min(entry.taken[value]++, entry.baselines.size() - 1)];
  }

 private:
  struct Entry {
    MeasurementRefs baselines;
    std::map<std::string_view, std::size_t> taken;
  };

  std::string axis_;
  std::unordered_map<std::string, Entry> entries_;
};

ImpactPoint impact_point(const Dataset& data, const ImpactPair& pair, std::string_view axis) {
  const auto id_of = [&](const Measurement* m) {
    return static_cast<MeasurementId>(m - data.measurements.data());
  };
  ImpactPoint point{pair.measurement->time_s.value_or(0) / pair.baseline->time_s.value_or(0),
                    id_of(pair.measurement), id_of(pair.baseline)};
  // Only offset types and builds take turns within a round.
  const auto& rounds = pair.measurement->rounds_s;
  const auto& baseline_rounds = pair.baseline->rounds_s;
  if ((axis != offset_axis && !is_build_facet(axis)) || rounds.size() != baseline_rounds.size() ||
      pair.measurement->stage != pair.baseline->stage)
    return point;
  std::vector<double> ratios;
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    if (rounds[i] > 0 && baseline_rounds[i] > 0) ratios.push_back(rounds[i] / baseline_rounds[i]);
  }
  point.paired_rounds = ratios.size();
  if (!ratios.empty()) point.ratio = median(std::move(ratios));
  return point;
}

BoxSummary summarize_ratios(const std::vector<ImpactPoint>& sorted_points) {
  std::vector<double> ratios;
  ratios.reserve(sorted_points.size());
  for (const ImpactPoint& point : sorted_points) ratios.push_back(point.ratio);
  BoxSummary box{ratios.front(), quantile_of_sorted(ratios, 0.25), quantile_of_sorted(ratios, 0.5),
                 quantile_of_sorted(ratios, 0.75), ratios.back()};
  const double reach = 1.5 * (box.q3 - box.q1);
  box.low_whisker = std::min(box.q1, *std::ranges::lower_bound(ratios, box.q1 - reach));
  box.high_whisker = std::max(box.q3, *std::prev(std::ranges::upper_bound(ratios, box.q3 + reach)));
  return box;
}

bool spoils_ratio(const Measurement* measurement) {
  return measurement != nullptr && check_of(*measurement) <= Check::crashed;
}

std::string explain_absence(const std::vector<ImpactPair>& pairs, const ImpactQuery& query) {
  const auto timed =
      std::ranges::find_if(pairs, [](const ImpactPair& p) { return has_good_time(*p.measurement); });
  if (timed == pairs.end()) return explain_missing_time(*pairs.front().measurement);
  if (timed->baseline == nullptr)
    return fmt::format("no {} result to compare with", display_size(query.baseline));
  return fmt::format("no baseline, as {}: {}", display_size(query.baseline),
                     explain_missing_time(*timed->baseline));
}

ImpactGroup make_impact_group(const Dataset& data, std::string value, const std::vector<ImpactPair>& pairs,
                              Impact& impact) {
  ImpactGroup group{std::move(value)};
  MeasurementRefs compared;
  for (const ImpactPair& pair : pairs) {
    if (spoils_ratio(pair.measurement) || spoils_ratio(pair.baseline)) ++group.failures;
    if (!pair.has_ratio()) continue;
    ImpactPoint point = impact_point(data, pair, impact.query.axis);
    if (!std::isnormal(point.ratio)) continue;
    group.points.push_back(std::move(point));
    compared.push_back(pair.measurement);
  }
  if (group.points.empty()) {
    group.absence = explain_absence(pairs, impact.query);
    return group;
  }
  for (const Facet& facet : facets_of(compared)) {
    if (!facet.varies()) continue;
    if (std::ranges::count(impact.pooled, facet.name) == 0) impact.pooled.push_back(facet.name);
    for (std::size_t i = 0; i < compared.size(); ++i) {
      const auto other = facet_value(*compared[i], facet.name);
      std::string& text = group.points[i].configuration;
      if (other) text += fmt::format("{}{}={}", text.empty() ? "" : " ", facet.name, display_size(*other));
    }
  }
  std::ranges::stable_sort(group.points, {}, &ImpactPoint::ratio);
  group.box = summarize_ratios(group.points);
  return group;
}

/// Keeps the pairs that the overlay compares. Returns its note.
std::string match_overlay(std::vector<ImpactPair>& pairs, const ImpactQuery& query) {
  const std::string noun = to_lower(query.split);
  std::vector<ImpactPair> common = pairs;
  const auto dropped = keep_common_configurations(common, query.split);
  if (!dropped) return fmt::format("The {}s have no configuration in common.", noun);
  if (*dropped == 0) return {};
  if (query.has_all_configurations) return fmt::format("The {}s hold different configurations.", noun);
  std::set<std::string> lost;
  for (const ImpactPair& pair : pairs) lost.insert(pair.measurement->benchmark);
  pairs = std::move(common);
  for (const ImpactPair& pair : pairs) lost.erase(pair.measurement->benchmark);
  return fmt::format("Only what the {}s have in common counts. That leaves out {}{}.", noun,
                     count_of(*dropped, "ratio"),
                     lost.empty() ? "" : ", and all of " + list_in_words({lost.begin(), lost.end()}, 3));
}

struct AxisValueOrder {
  bool operator()(std::string_view a, std::string_view b) const { return a != b && axis_value_less(a, b); }
};

}  // namespace

const ImpactPoint& ImpactGroup::extreme() const {
  return points.back().ratio * points.front().ratio >= 1 ? points.back() : points.front();
}

std::size_t Impact::point_count() const {
  std::size_t count = 0;
  for (const ImpactRow& row : rows) {
    for (const ImpactGroup& group : row.groups) count += group.points.size();
  }
  return count;
}

void keep_worst_rows(Impact& impact, std::size_t count) {
  std::ranges::stable_sort(impact.rows, std::greater(), [](const ImpactRow& row) {
    std::pair<bool, double> worst;
    for (const ImpactGroup& group : row.groups)
      worst = {worst.first || group.failures > 0, std::max(worst.second, group.box.median)};
    return worst;
  });
  impact.hidden_rows = impact.rows.size() - std::min(count, impact.rows.size());
  impact.rows.resize(impact.rows.size() - impact.hidden_rows);
}

void check_impact_query(const Dataset& data, const ImpactQuery& query) {
  Impact impact{.facets = facets_of(refs_to(data.measurements))};
  resolve_impact_query(query, data.ref_build(), impact);
}

Impact analyse_impact(const Dataset& data, const ImpactQuery& query, const Filter& filter) {
  Impact impact{.facets = facets_of(refs_to(data.measurements))};
  resolve_impact_query(query, data.ref_build(), impact);
  if (impact.query.axis.empty()) return impact;

  std::vector<ImpactPair> compared;
  BaselineIndex baselines(data, impact.query);
  for (const Measurement& measurement : data.measurements) {
    const auto value = facet_value(measurement, impact.query.axis);
    if (value && *value != impact.query.baseline && filter.matches(measurement))
      compared.push_back({&measurement, baselines.take(measurement, *value)});
  }
  if (query.split.empty()) impact.query.split = overlay_facet(compared, impact.query.axis);
  if (impact.is_overlay()) impact.overlay_note = match_overlay(compared, impact.query);

  using PairsByValue = std::map<std::string_view, std::vector<ImpactPair>, AxisValueOrder>;
  std::map<std::string_view, std::map<std::string_view, PairsByValue, AxisValueOrder>> pairs;
  std::vector<std::string_view> benchmarks;
  MeasurementRefs shown;
  MeasurementRefs involved;
  for (const auto& [measurement, baseline] : compared) {
    if (!pairs.contains(measurement->benchmark)) benchmarks.push_back(measurement->benchmark);
    const auto value_of = [m = measurement](std::string_view facet) {
      return facet_value(*m, facet).value_or("");
    };
    pairs[measurement->benchmark][value_of(impact.query.split)][value_of(impact.query.axis)].push_back(
        {measurement, baseline});
    shown.push_back(measurement);
    involved.push_back(measurement);
    if (baseline != nullptr) involved.push_back(baseline);
  }
  // A run's results come in the order that their modules finished compiling. A file's order is its author's.
  if (!shown.empty() && shown.front()->backend) std::ranges::sort(benchmarks);
  for (const std::string_view benchmark : benchmarks) {
    for (const auto& [split_value, by_value] : pairs[benchmark]) {
      ImpactRow row{std::string(benchmark), std::string(split_value)};
      for (const auto& [value, group_pairs] : by_value) {
        row.groups.push_back(make_impact_group(data, std::string(value), group_pairs, impact));
      }
      impact.rows.push_back(std::move(row));
    }
  }
  if (impact.query.axis != device_facet) impact.devices = on_devices(shown);
  impact.stand_in = stand_in_notice(involved);
  return impact;
}

}  // namespace ks
