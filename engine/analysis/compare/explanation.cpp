#include "engine/analysis/compare/explanation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "engine/analysis/compare/row_facets.h"
#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {
namespace {

using RowList = std::vector<const ComparedRow*>;

/// Rows that have the change, and rows that surely do not.
struct Evidence {
  double changed = 0;
  double unchanged = 0;

  double rate() const { return changed / std::max(1.0, changed + unchanged); }
  double log_likelihood() const {
    const auto term = [&](double part) {
      return part > 0 ? part * std::log(part / (changed + unchanged)) : 0;
    };
    return term(changed) + term(unchanged);
  }
  Evidence operator+(const Evidence& other) const {
    return {changed + other.changed, unchanged + other.unchanged};
  }
  Evidence operator-(const Evidence& other) const {
    return {changed - other.changed, unchanged - other.unchanged};
  }
};

/// Some values of one facet.
struct AxisCondition {
  const Facet* facet = nullptr;
  std::vector<std::size_t> positions;
  /// How much better than chance it parts the rows, as a log-likelihood ratio.
  double strength = 0;

  bool admits(std::size_t row) const {
    return std::ranges::binary_search(positions, std::size_t{facet->positions[row]});
  }
  std::string text() const;
};

std::string AxisCondition::text() const {
  const std::size_t count = facet->values.size();
  const std::string name = facet->source == FacetSource::axis ? facet->name : "the " + to_lower(facet->name);
  if (facet->is_numeric && positions.size() > 1) {
    return positions.front() == 0 ? fmt::format("{} ≤ {}", name, facet->label(positions.back()))
                                  : fmt::format("{} ≥ {}", name, facet->label(positions.front()));
  }
  const bool by_exception =
      positions.size() > 3 && count - positions.size() < positions.size() && positions.size() < count;
  std::vector<std::string> labels;
  for (std::size_t i = 0; i < count; ++i) {
    if (std::ranges::binary_search(positions, i) != by_exception) labels.push_back(facet->label(i));
  }
  const std::string last = labels.back();
  labels.pop_back();
  return fmt::format("{} is {}{}{}", name, by_exception ? "not " : "",
                     labels.empty() ? "" : join(labels, ", ") + " or ", last);
}

/// Narrows the rows one condition at a time, always by the one that parts them best.
class ConditionSearch {
 public:
  ConditionSearch(const RowList& rows, RowStatus status)
      : rows_(rows), status_(status), facets_(facets_of(rows)), inside_(rows.size()) {
    std::iota(inside_.begin(), inside_.end(), 0);
    const double typical = median(changes_inside());
    for (const ComparedRow* row : rows) {
      // An unsure row that may well hide the change is no evidence either way.
      const bool may_hide_it = row->status == RowStatus::unsure &&
                               (typical > 0 ? row->estimate->high >= typical : row->estimate->low <= typical);
      evidence_.push_back(
          {row->status == status ? 1.0 : 0.0, row->status == status || may_hide_it ? 0.0 : 1.0});
    }
    changed_count_ = changes_inside().size();
    constexpr std::size_t most_conditions = 3;
    while (conditions_.size() < most_conditions && narrow()) {
    }
  }

  /// Whether the conditions leave out no changed row and let in few others.
  bool is_sharp() const {
    const std::size_t changed = changes_inside().size();
    return changed == changed_count_ && changed * 5 >= inside_.size() * 4;
  }

  /// Starts in lower case. Empty where there is no pattern.
  std::string sentence() const {
    const auto changes = changes_inside();
    const std::string size = fmt::format("median {}", format_change(median(changes)));
    if (conditions_.empty()) {
      if (rows_.size() < 3 || !is_sharp()) return {};
      return fmt::format("{} throughout ({} of {} rows, {})", to_string(status_), changes.size(),
                         rows_.size(), size);
    }
    // Conditions under which most rows are still unchanged explain little.
    if (changes.size() * 3 < inside_.size()) return {};
    std::vector<std::string> texts;
    for (const AxisCondition& condition : conditions_) texts.push_back(condition.text());
    const std::size_t elsewhere = changed_count_ - changes.size();
    return fmt::format("{} {} where {} ({} of those {} rows, {}{})", to_string(status_),
                       elsewhere ? "mostly" : "only", join(texts, " and "), changes.size(), inside_.size(),
                       size, elsewhere ? fmt::format("; {} elsewhere", elsewhere) : "");
  }

 private:
  std::vector<double> changes_inside() const {
    std::vector<double> changes;
    for (const std::size_t row : inside_) {
      if (rows_[row]->status == status_) changes.push_back(rows_[row]->change());
    }
    return changes;
  }

  /// The strongest condition that admits a leading part of `order`.
  AxisCondition best_cut(const Facet& facet, const std::vector<std::size_t>& order,
                         const std::vector<Evidence>& by_value, const Evidence& total) const {
    constexpr double least_coverage = 0.75;
    constexpr std::size_t most_listed = 5;
    // "Only" tells a reader more than "mostly", so it wins unless it parts the rows much worse.
    constexpr double preference_for_only = 1.5;
    double best_strength = 0;
    std::size_t best_length = 0;
    Evidence admitted;
    for (std::size_t length = 1; length <= order.size(); ++length) {
      admitted = admitted + by_value[order[length - 1]];
      const std::size_t listed = std::min(length, length < order.size() ? order.size() - length : length);
      if (admitted.changed < least_coverage * static_cast<double>(changed_count_)) continue;
      if (admitted.rate() <= total.rate() || (!facet.is_numeric && listed > most_listed)) continue;
      // Among many candidates one fits by luck, so each pays for the number of its kind.
      const double log_candidates =
          std::log(static_cast<double>(order.size())) * static_cast<double>(facet.is_numeric ? 1 : listed);
      const double gain =
          admitted.log_likelihood() + (total - admitted).log_likelihood() - total.log_likelihood();
      double strength = gain - log_candidates - std::log(static_cast<double>(facets_.size())) - 1;
      if (admitted.changed == total.changed) strength *= preference_for_only;
      if (strength > best_strength) {
        best_strength = strength;
        best_length = length;
      }
    }
    AxisCondition best{
        &facet, {order.begin(), order.begin() + static_cast<std::ptrdiff_t>(best_length)}, best_strength};
    std::ranges::sort(best.positions);
    return best;
  }

  AxisCondition best_condition(const Facet& facet) const {
    std::vector<Evidence> by_value(facet.values.size());
    Evidence total;
    for (const std::size_t row : inside_) {
      total = total + evidence_[row];
      const std::size_t position = facet.positions[row];
      if (position != Facet::absent) by_value[position] = by_value[position] + evidence_[row];
    }
    std::vector<std::size_t> order(by_value.size());
    std::iota(order.begin(), order.end(), 0);
    if (!facet.is_numeric) {
      std::ranges::stable_sort(order, {}, [&](std::size_t i) { return -by_value[i].rate(); });
      return best_cut(facet, order, by_value, total);
    }
    AxisCondition best = best_cut(facet, order, by_value, total);
    const auto consider = [&](AxisCondition other) {
      if (other.strength > best.strength) best = std::move(other);
    };
    std::ranges::reverse(order);
    consider(best_cut(facet, order, by_value, total));
    // One size in the middle, such as the one that just overflows the cache.
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return -by_value[i].changed; });
    if (auto single = best_cut(facet, order, by_value, total); single.positions.size() == 1) {
      consider(std::move(single));
    }
    return best;
  }

  bool narrow() {
    AxisCondition best;
    for (const Facet& facet : facets_) {
      if (std::ranges::count(conditions_, &facet, &AxisCondition::facet) > 0) continue;
      if (auto condition = best_condition(facet); condition.strength > best.strength)
        best = std::move(condition);
    }
    if (best.positions.empty()) return false;
    std::erase_if(inside_, [&](std::size_t row) { return !best.admits(row); });
    conditions_.push_back(std::move(best));
    return true;
  }

  const RowList& rows_;
  RowStatus status_;
  std::vector<Facet> facets_;
  std::vector<std::size_t> inside_;
  std::vector<Evidence> evidence_;
  std::size_t changed_count_ = 0;
  std::vector<AxisCondition> conditions_;
};

std::vector<std::string> explain_each_benchmark(const std::map<std::string, RowList>& benchmarks,
                                                RowStatus status) {
  std::vector<std::pair<double, const RowList*>> by_weight;
  for (const auto& [name, rows] : benchmarks) {
    double weight = 0;
    for (const ComparedRow* row : rows) weight += row->status == status ? std::abs(row->change()) : 0;
    if (weight > 0) by_weight.emplace_back(-weight, &rows);
  }
  std::ranges::stable_sort(by_weight, {}, [](const auto& entry) { return entry.first; });

  constexpr std::size_t most_sentences = 3;
  std::vector<std::string> sentences;
  for (const auto& [weight, rows] : by_weight) {
    const std::string sentence = ConditionSearch(*rows, status).sentence();
    if (!sentence.empty()) sentences.push_back(fmt::format("{} is {}.", rows->front()->short_name, sentence));
    if (sentences.size() == most_sentences) break;
  }
  return sentences;
}

}  // namespace

std::vector<std::string> explain_changes(const Comparison& comparison, RowStatus status) {
  // Among rows that were chosen for being slower, every condition would seem to explain it.
  if (comparison.is_chosen_by_verdict) return {};
  const RowList rows = estimated_rows(comparison);
  if (std::ranges::count(rows, status, &ComparedRow::status) == 0) return {};
  std::map<std::string, RowList> benchmarks;
  for (const ComparedRow* row : rows) benchmarks[row->benchmark].push_back(row);

  const ConditionSearch whole(rows, status);
  if (benchmarks.size() > 1 && !whole.is_sharp()) {
    if (auto sentences = explain_each_benchmark(benchmarks, status); !sentences.empty()) return sentences;
  }
  const std::string sentence = whole.sentence();
  if (sentence.empty()) return {};
  return {to_upper(sentence.substr(0, 1)) + sentence.substr(1) + "."};
}

}  // namespace ks
