// One stage's measurements by row and build, so that any two of its builds can be held against each other.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "engine/model/dataset.h"
#include "engine/model/filter.h"
#include "engine/model/paired_verdict.h"

namespace ks {

/// Rows are named by their row_key(). It refers to the data that it was given.
class StageResults {
 public:
  /// A row counts for all builds if the filter keeps it for any.
  StageResults(const Dataset& data, StageId stage, const Filter& filter = {});

  /// Those in which some build has a time.
  const std::set<std::string>& rows() const { return rows_; }
  /// Null unless it has a time, and no wrong result.
  const Measurement* timed(const std::string& row, const BuildLabel& build) const;
  bool has(const BuildLabel& build) const { return results_.contains(build); }
  /// Such as "gave a wrong result". Empty if it has a time in all rows(), and no failure in any other.
  std::string problem_of(const BuildLabel& build) const;

  /// The geometric mean over these rows, of the change and of each of its bounds. Empty if a time is missing.
  std::optional<ChangeEstimate> change(const BuildLabel& ref, const BuildLabel& cmp, const Margin& margin,
                                       const std::set<std::string>& rows) const;

 private:
  std::map<BuildLabel, std::map<std::string, const Measurement*>> results_;
  std::set<std::string> rows_;
  std::size_t comparisons_ = 1;
};

}  // namespace ks
