// A ranking as a chart, a table and sentences.
#pragma once

#include "engine/analysis/stages/build_chart.h"
#include "engine/analysis/stages/ranking.h"

namespace ks {

BuildChart ranking_chart(const Dataset& data, const std::optional<Margin>& margin = {},
                         const Filter& filter = {});

}  // namespace ks
