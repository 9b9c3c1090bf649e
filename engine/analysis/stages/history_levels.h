// Puts the builds of all stages on one scale. Only ratios within a stage are used, since a device's speed
// drifts from one stage to the next.
#pragma once

#include <map>
#include <set>

#include "engine/analysis/stages/build_chart.h"

namespace ks {

class HistoryLevels {
 public:
  HistoryLevels(const Dataset& data, const std::optional<Margin>& margin, const Filter& filter);

  /// Of a finished stage.
  const Comparison& comparison(StageId stage) const { return comparisons_.at(stage); }
  /// In the rows that all builds have, so that their means can be compared.
  std::vector<BuildMark> marks(const BuildLabel& build, const BuildLabel& reference) const;
  /// The geometric mean of its times in those rows.
  std::optional<double> time_of(const BuildLabel& build) const;
  /// "scan T=I32", or "the geometric mean of 8 configurations, with a mark for each".
  std::string describe_rows() const;

 private:
  struct Level {
    double ratio = 1;
    double time_s = 0;
    /// Against each baseline that it was measured with. The empty label has the latest, for its name and id.
    std::map<BuildLabel, BuildMark> marks;
  };

  void add(const ComparedRow& row, const BuildLabel& baseline);
  const Level* find(const BuildLabel& build, const std::string& row) const;

  std::map<StageId, Comparison> comparisons_;
  /// By row_key().
  std::map<BuildLabel, std::map<std::string, Level>> levels_;
  std::set<std::string> common_rows_;
};

}  // namespace ks
