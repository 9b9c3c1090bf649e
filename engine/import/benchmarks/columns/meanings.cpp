#include "engine/import/benchmarks/columns/meanings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/base/duration.h"
#include "engine/base/enum_names.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/columns/heading_words.h"
#include "engine/import/benchmarks/quantities.h"

namespace ks::benchmarks {
namespace {

/// For headings that are one of these and nothing more, above cells that are no numbers.
constexpr std::string_view rules_for_words =
    "benchmark|benchmarks|benchmarkname|bench|name|kernel|kernelname|function|test|testname=name "
    "op|operation|operator=name gpu|device|devicename=device unit|units|timeunit=unit status=status "
    "check|correct|correctness|verified|verification|validation=check";

Meaning meaning_by_rules(std::string_view rules, const Heading& heading) {
  int rank = 0;
  for (const std::string_view rule : split_words(rules)) {
    const auto sides = split(rule, '=');
    ++rank;
    if (!matches_heading(sides[0], heading)) continue;
    auto parts = split(sides[1], ':');
    parts.resize(3);
    const ColumnRole role = enum_named<ColumnRole>(column_role_names, parts[0]).value_or(ColumnRole::ignored);
    const bool has_own_unit = parts[1].empty() || (role == ColumnRole::time && parse_time_unit(heading.unit));
    return {role, has_own_unit ? heading.unit : std::string(parts[1]),
            parts[2].empty() ? heading.series : std::string(parts[2]), rank};
  }
  return {};
}

/// What most of a column's cells are.
struct CellKind {
  CellKind(const TextTable& table, std::size_t column) {
    constexpr std::size_t most_rows = 1000;
    std::size_t filled = 0;
    std::size_t numbers = 0;
    for (const Row& row : std::span(table.rows).first(std::min(table.rows.size(), most_rows))) {
      filled += row[column].empty() || is_blank_figure(row[column]) ? 0 : 1;
      const auto figure = parse_figure(row[column]);
      if (!figure) continue;
      ++numbers;
      has_fractions |= figure->number != std::floor(figure->number);
      if (unit.empty() || parse_time_unit(figure->unit)) unit = figure->unit;
    }
    is_numeric = numbers > 0 && 2 * numbers >= filled;
    counts_rows = is_numeric && table.rows[0][column] == "0";
  }

  bool is_numeric = false;
  bool counts_rows = false;
  bool has_fractions = false;
  std::string unit;
};

Meaning meaning_by_words(const Heading& heading, const HeadingWords& words, const CellKind& cells,
                         bool follows_figure) {
  if (!cells.is_numeric) {
    if (words.role == ColumnRole::ignored && follows_figure) return {ColumnRole::ignored};
    return meaning_by_rules(rules_for_words, heading);
  }
  if (is_among(heading.key, "# index idx") || (heading.key.empty() && cells.counts_rows))
    return {ColumnRole::ignored};
  Meaning meaning{words.role, words.unit, words.series, words.rank};
  const auto rate = parse_rate_unit(cells.unit);
  const bool is_ratio = is_among(cells.unit, "% x \u00d7");
  if (meaning.role == ColumnRole::automatic || is_figure(meaning.role)) {
    if (parse_time_unit(cells.unit) && !parse_rate_unit(words.unit)) meaning.role = ColumnRole::time;
    if (rate) meaning.role = rate->role;
    if (is_ratio && meaning.role != ColumnRole::utilization)
      meaning.role = follows_figure ? ColumnRole::ignored : ColumnRole::automatic;
  }
  if (meaning.role == ColumnRole::deviation && cells.unit == "%") meaning.role = ColumnRole::noise;
  // "Throughput" may be of anything. Before the figures, "ratio" and "iterations" are likely to be settings.
  const bool lacks_unit = meaning.role == ColumnRole::bandwidth && !rate && !parse_rate_unit(words.unit);
  const bool is_setting = !follows_figure && !is_ratio && heading.key != "samples" &&
                          (meaning.role == ColumnRole::samples || heading.key.ends_with("ratio"));
  if (lacks_unit || is_setting) meaning.role = ColumnRole::automatic;
  return meaning;
}

/// A unit that stands above or below the table is for the columns that look measured.
void apply_stated_unit(const TextTable& table, const std::vector<CellKind>& cells, const std::string& unit,
                       Meanings& meanings) {
  const auto rate = parse_rate_unit(unit);
  const bool has_figures = std::ranges::any_of(meanings, is_figure, &Meaning::role);
  for (std::size_t column = 0; column < meanings.size(); ++column) {
    Meaning& meaning = meanings[column];
    if (!cells[column].is_numeric || !cells[column].unit.empty() || !meaning.unit.empty()) continue;
    const bool names_side = read_side_words(table.header[column].text).is_mentioned;
    const bool is_grid = table.header[0].text.empty() && !cells[0].counts_rows;
    if (!has_figures && column > 0 && meaning.role == ColumnRole::automatic &&
        (names_side || is_grid || cells[column].has_fractions)) {
      meaning.role = rate ? rate->role : ColumnRole::time;
      meaning.is_guessed = !names_side && !is_grid;
    }
    if (meaning.role == (rate ? rate->role : ColumnRole::time)) meaning.unit = unit;
  }
}

Meanings meanings_by_words(const TextTable& table, const LoadOptions& options) {
  std::string whole;
  for (const Heading& heading : table.header.columns) whole += to_lower(heading.text) + " ";
  Meanings meanings;
  std::vector<CellKind> cells;
  for (const Heading& heading : table.header.columns) {
    const bool follows_figure = std::ranges::any_of(meanings, is_figure, &Meaning::role);
    cells.emplace_back(table, meanings.size());
    meanings.push_back(
        meaning_by_words(heading, read_heading_words(heading.text, whole), cells.back(), follows_figure));
  }
  const std::string unit = options.time_unit_s ? time_unit_name(*options.time_unit_s) : table.stated_unit;
  if (!unit.empty()) apply_stated_unit(table, cells, unit, meanings);
  for (std::size_t column = 0; column < meanings.size(); ++column) {
    // Such as the memory before and after.
    if (meanings[column].role == ColumnRole::automatic && cells[column].is_numeric &&
        read_side_words(meanings[column].series).is_mentioned) {
      meanings[column].role = ColumnRole::ignored;
    }
  }
  return meanings;
}

/// Two times that nothing else tells apart, as when two tables are pasted side by side, are two series.
void name_twin_times(const Header& header, Meanings& meanings) {
  const auto is_usual_time = [](const Meaning& meaning) {
    return meaning.role == ColumnRole::time && meaning.rank < 2;
  };
  const Meanings found = meanings;
  for (std::size_t column = 0; column < found.size(); ++column) {
    const auto is_twin = [&](const Meaning& other) {
      return is_usual_time(other) && other.series == found[column].series;
    };
    if (!is_usual_time(found[column]) || std::ranges::count_if(found, is_twin) < 2) continue;
    const std::string& text = header[column].text;
    const bool is_repeated = std::ranges::count(header.columns, text, &Heading::text) > 1;
    meanings[column].series = is_repeated ? fmt::format("{} in column {}", text, column + 1) : text;
  }
}

/// Gives the lesser figures to the times that they belong to.
void join_series(Meanings& meanings) {
  const auto is_time = [](const Meaning& meaning) { return meaning.role == ColumnRole::time; };
  const auto is_main_time = [&](const Meaning& meaning) {
    // "CPU (Arrow)" is a rival, and no second clock.
    return is_time(meaning) && meaning.rank < lesser_time_rank + (meaning.series.empty() ? 0 : 1);
  };
  std::set<std::string> timed;
  for (const Meaning& meaning : meanings) {
    if (is_main_time(meaning) || (is_time(meaning) && std::ranges::none_of(meanings, is_main_time)))
      timed.insert(meaning.series);
  }
  for (std::size_t column = 0; column < meanings.size(); ++column) {
    Meaning& meaning = meanings[column];
    if (meaning.role < ColumnRole::samples) meaning.series.clear();
    if (meaning.role < ColumnRole::samples || timed.empty() || timed.contains(meaning.series)) continue;
    const bool follows_own =
        column > 0 && meaning.series.empty() && meanings[column - 1].role >= ColumnRole::noise &&
        (!is_figure(meaning.role) || std::ranges::count(meanings, meaning.role, &Meaning::role) > 1);
    if (is_time(meaning) || meaning.role == ColumnRole::samples || (timed.size() > 1 && !follows_own)) {
      if (is_time(meaning) || timed.size() > 1) meaning.role = ColumnRole::ignored;
      meaning.series = *timed.begin();
    } else {
      meaning.series = timed.size() == 1 ? *timed.begin() : meanings[column - 1].series;
    }
  }
}

}  // namespace

bool is_chosen(const ColumnChoice& choice, const Header& header, std::size_t column) {
  const auto is_named = [&](const Heading& heading) {
    return equals_ignoring_case(heading.text, choice.heading);
  };
  return is_named(header[column]) ||
         (choice.heading == std::to_string(column + 1) && std::ranges::none_of(header.columns, is_named));
}

Meanings find_meanings(const TextTable& table, const Tool& tool, const LoadOptions& options) {
  const Header& header = table.header;
  Meanings meanings = tool.layout == Layout::free ? meanings_by_words(table, options) : Meanings();
  for (std::size_t column = meanings.size(); column < header.size(); ++column) {
    Meaning& meaning = meanings.emplace_back(meaning_by_rules(tool.rules, header[column]));
    if (header[column].key.empty()) meaning = {ColumnRole::ignored};
    // nvbench's number for the device, which tells equal ones apart.
    if (header[column].key == "device" && header.has("devicename"))
      meaning = {.role = ColumnRole::device, .rank = 99};
    if (meaning.role == ColumnRole::time && meaning.unit.empty())
      meaning.unit = find_stated_unit(header[0].unit);
  }
  for (const ColumnChoice& choice : options.columns) {
    for (std::size_t column = 0; column < header.size(); ++column) {
      if (choice.role == ColumnRole::automatic || !is_chosen(choice, header, column)) continue;
      Meaning& meaning = meanings[column];
      const HeadingWords words =
          read_heading_words(header[column].text, tool.layout == Layout::free ? "" : "gpu");
      if (meaning.role != choice.role) meaning = {choice.role, words.unit, words.series};
      if (!choice.unit.empty()) meaning.unit = choice.unit;
      meaning.rank = -1;
      meaning.is_guessed = false;
    }
  }
  if (tool.layout != Layout::free) return meanings;
  name_twin_times(header, meanings);
  join_series(meanings);
  return meanings;
}

std::vector<Series> find_series(const Meanings& meanings) {
  const bool has_times = std::ranges::count(meanings, ColumnRole::time, &Meaning::role) > 0;
  std::vector<Series> all;
  std::vector<SideWords> words;
  for (const Meaning& meaning : meanings) {
    if (has_times ? meaning.role != ColumnRole::time : !is_figure(meaning.role)) continue;
    if (std::ranges::count(all, meaning.series, &Series::name) > 0) continue;
    all.push_back({meaning.series, {}, meaning.series.empty() ? "default" : meaning.series});
    words.push_back(read_side_words(meaning.series));
  }
  if (all.size() == 1) all[0].variant.clear();
  const auto count = [&](Age age) {
    return static_cast<std::size_t>(std::ranges::count(words, age, &SideWords::age));
  };
  // "Forward old, Forward new, Backward old, Backward new".
  const auto has_partner = [&](const SideWords& one) {
    return std::ranges::count_if(words, [&](const SideWords& other) { return other.rest == one.rest; }) == 2;
  };
  const bool is_grid = all.size() > 2 && count(Age::older) == count(Age::newer) && count(Age::unsaid) == 0 &&
                       std::ranges::all_of(words, has_partner);
  const bool is_pair = all.size() == 2 && words[0].age != words[1].age;
  if (!is_grid && !is_pair && (all.size() < 3 || count(Age::older) != 1)) return all;

  const Age ref_age = std::ranges::min(words, {}, &SideWords::age).age;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool is_cmp = is_grid || is_pair || (words[i].age == Age::newer && count(Age::newer) == 1);
    all[i].build = words[i].age == ref_age ? ref_label : (is_cmp ? cmp_label : BuildLabel{all[i].variant});
    all[i].variant = is_grid ? words[i].rest : "";
  }
  std::stable_partition(all.begin(), all.end(),
                        [](const Series& series) { return series.build == ref_label; });
  return all;
}

}  // namespace ks::benchmarks
