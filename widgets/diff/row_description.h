// How one row of a comparison is put into words and colour, alike in the chart, the table and the inspector.
#pragma once

#include <QColor>
#include <string>

#include "engine/analysis/compare/comparison.h"

namespace ks {

/// The whole configuration, both times and the verdict, for a tooltip.
std::string describe_row(const ComparedRow& row);
/// "+1.20% (+0.90% to +1.60%): slower", or the status alone.
std::string describe_verdict(const ComparedRow& row);
QColor status_color(RowStatus status);

}  // namespace ks
