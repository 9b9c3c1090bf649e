#include "engine/import/benchmarks/table_pairs.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "engine/import/benchmarks/collector.h"

namespace ks::benchmarks {
namespace {

/// How far back a table's partner may lie, which bounds the work.
constexpr std::size_t most_tables_between = 1000;
const SideLabel no_label;

/// The rows of one table under one label.
struct Section {
  std::span<Measurement> rows;
  std::span<Place> places;
  const SideLabel* label = &no_label;
  /// Nothing but the label names its benchmark.
  bool is_unnamed = false;
  std::set<std::string> axes;
  std::set<std::string> names;

  bool has_side() const { return !rows[0].build.empty(); }
  bool matches(const Section& other) const {
    const auto overlap = [](const auto& a, const auto& b) {
      return std::ranges::any_of(a, [&](const std::string& key) { return b.contains(key); });
    };
    return label->age != other.label->age && rows[0].device == other.rows[0].device &&
           ((is_unnamed && other.names.size() == 1) || (other.is_unnamed && names.size() == 1) ||
            overlap(names, other.names)) &&
           overlap(axes, other.axes);
  }
  void take_side(const BuildLabel& side) {
    for (Measurement& row : rows) row.build = side;
  }
};

std::vector<Section> find_sections(std::span<Measurement> rows, std::span<Place> places,
                                   std::span<const SideLabel> labels) {
  const auto label_of = [&](const Place& place) {
    const auto next = std::ranges::upper_bound(labels, place.line, {}, &SideLabel::line);
    return next == labels.begin() ? &no_label : &next[-1];
  };
  std::vector<Section> sections;
  for (std::size_t begin = 0, end = 0; begin < rows.size(); begin = end) {
    const SideLabel* label = label_of(places[begin]);
    while (end < rows.size() && places[end].table == places[begin].table && label_of(places[end]) == label)
      ++end;
    if (!rows[begin].build.empty()) continue;
    Section& section = sections.emplace_back(
        Section{rows.subspan(begin, end - begin), places.subspan(begin, end - begin), label});
    for (const Measurement& row : section.rows) {
      section.axes.insert(row.axes.key());
      section.names.insert(row.benchmark);
    }
    section.is_unnamed =
        section.names == std::set<std::string>{unnamed_benchmark} || section.names == std::set{label->text};
  }
  return sections;
}

void unite(Section& first, Section& second, Collector& results) {
  std::string name = first.is_unnamed ? second.rows[0].benchmark : first.rows[0].benchmark;
  if (first.is_unnamed && second.is_unnamed) {
    const std::string& heading = first.label->heading;
    name = heading.empty() || read_side_words(heading).is_mentioned ? unnamed_benchmark : heading;
  }
  for (Section* section : {&first, &second}) {
    const bool is_ref = section->label->age == std::min(first.label->age, second.label->age);
    const BuildLabel& side = is_ref ? ref_label : cmp_label;
    section->take_side(side);
    for (Place& place : section->places) place.table = first.places[0].table;
    for (Measurement& row : section->rows) {
      if (first.is_unnamed || second.is_unnamed) row.benchmark = name;
    }
    std::string_view text = section->label->text;
    text = text.substr(0, text.find_last_not_of(":*` ") + 1);
    constexpr std::size_t longest_name = 40;
    results.name_side(side,
                      text.empty() || text.size() > longest_name ? (is_ref ? "Before" : "After") : text);
    if (section->label->age == Age::unsaid) {
      results.tally(section->places[0].line,
                    fmt::format("a table does not say its side, and was taken for {}", display_label(side)));
    }
  }
}

}  // namespace

void pair_tables(std::span<Measurement> rows, std::span<Place> places, std::span<const SideLabel> labels,
                 Collector& results) {
  if (labels.empty()) return;
  std::vector<Section> sections = find_sections(rows, places, labels);
  std::map<const SideLabel*, BuildLabel> sides;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    // The first that fits, of those under the nearest label.
    Section* partner = nullptr;
    for (std::size_t j = i; j-- > i - std::min(i, most_tables_between);) {
      if (partner != nullptr && sections[j].label != partner->label) break;
      if (!sections[j].has_side() && sections[j].matches(sections[i])) partner = &sections[j];
    }
    if (partner == nullptr) continue;
    unite(*partner, sections[i], results);
    for (const Section* section : {partner, &sections[i]}) sides[section->label] = section->rows[0].build;
  }
  std::set<std::string> paired;
  for (const Section& section : sections) {
    if (section.has_side()) paired.insert(section.names.begin(), section.names.end());
  }
  for (Section& section : sections) {
    if (section.has_side() || sides.empty() || section.label->age == Age::unsaid) continue;
    // A benchmark that only one side ran must show as that.
    if (sides.contains(section.label) && !section.is_unnamed && !paired.contains(section.rows[0].benchmark)) {
      section.take_side(sides[section.label]);
    } else {
      results.tally(section.places[0].line, "a table has no partner, and is left out of the comparison",
                    section.label->text, Loss::skipped);
    }
  }
}

}  // namespace ks::benchmarks
