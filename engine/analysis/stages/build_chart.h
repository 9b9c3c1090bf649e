// Builds in a row each, against one of them: what the History and the Ranking view draw.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"
#include "engine/analysis/tables/linked_table.h"

namespace ks {

/// One configuration of a build.
struct BuildMark {
  MeasurementId measurement = MeasurementId::none;
  std::string label;
  double change = 0;
  /// Empty unless it was measured in the same rounds as the reference.
  std::optional<Verdict> verdict;
};

struct BuildRow {
  BuildLabel build;
  std::string label;
  /// Its figure and its verdict, or why it has none.
  std::string note;
  /// The geometric mean of the marks.
  std::optional<double> change;
  std::optional<Verdict> verdict;
  std::vector<BuildMark> marks;
  /// Such as a bisection's culprit, or every other rank.
  bool is_set_off = false;
};

struct BuildChart {
  /// Why there is no chart. Empty if there is one.
  std::string missing_data;
  std::string title;
  std::string subtitle;
  BuildLabel reference;
  std::vector<BuildRow> rows;
  std::vector<LinkedTable> tables;
  /// The first is the headline.
  std::vector<std::string> findings;
  /// What no reader may miss.
  std::string warning;
};

/// The mark of a row that has an estimate.
BuildMark mark_of(const ComparedRow& row);
/// Sets the row's change and verdict from its marks. One slower mark makes it slower.
void sum_up_marks(BuildRow& row);
std::vector<Origin> origins_of(const BuildRow& row);
Cell change_cell(std::optional<double> change);

}  // namespace ks
