// All that the diff view shows, worked out off the GUI thread.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"
#include "engine/analysis/compare/heat_map.h"
#include "widgets/view/view.h"

namespace ks {

enum class DiffPanelKind : std::uint8_t { rows, sorted, heat };
/// As ViewSettings::panel has them.
inline constexpr std::array<std::string_view, 3> diff_panel_names{"rows", "sorted", "heat"};

/// Rows are named by their position in `comparison.rows`.
struct DiffContent {
  DiffContent() = default;
  DiffContent(const Dataset& data, const Filter& filter, const ViewSettings& settings, bool is_in_progress);

  /// The rows that have one of these measurements on either side. Builds share their Ref side, so that
  /// counts only where no Cmp side of it is among them.
  std::vector<std::size_t> rows_of(const std::vector<MeasurementId>& measurements) const;
  std::vector<MeasurementId> measurements_of(const std::vector<std::size_t>& rows) const;
  /// Up to `count` slower and faster rows, the largest of each kind, with the worst first.
  std::vector<std::size_t> largest_changes(std::size_t count) const;
  /// The slower rows from the worst, and then the others by falling change.
  std::vector<std::size_t> worst_rows(std::size_t count) const;

  Comparison comparison;
  HeatMap heat;
  /// The rows that have a change, from the largest gain to the largest slowdown.
  std::vector<std::size_t> by_change;

  /// Set where the chart is one panel alone.
  std::optional<DiffPanelKind> panel;
  std::optional<int> top;
  std::string ref_name = "Ref";
  std::string cmp_name = "Cmp";
  std::string title;
  std::string summary;
  std::vector<std::string> warnings;
  std::vector<std::string> per_build;
  std::vector<std::string> slower_where;
  std::vector<std::string> faster_where;
  std::vector<std::string> doubts;
  std::string method;
  /// Of the slowest row. Empty if none was found.
  std::string cause;
};

}  // namespace ks
