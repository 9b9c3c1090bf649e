// A comparison's rows as a table narrow enough for a comment.
#pragma once

#include <vector>

#include "engine/analysis/compare/comparison.h"
#include "engine/base/table.h"

namespace ks {

/// What all rows of a comparison have in common, and so is said once above its tables.
struct SharedConfiguration {
  bool has_one_benchmark = false;
  Axes axes;
};

/// Nothing for a lone row, whose table would otherwise name nothing.
SharedConfiguration shared_configuration(const Comparison& comparison);

/// The brief table, less what is shared, what follows from the times and the interval, and the file's own
/// status. Rows that are all `same` or all `unsure` go without their verdict.
Table comment_table(const std::vector<const ComparedRow*>& rows, const SharedConfiguration& shared);

}  // namespace ks
