// What is selected in every view, and the text that a saved file keeps it as.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/dataset.h"

namespace ks {

struct Selection {
  std::vector<MeasurementId> measurements;
  std::optional<std::size_t> dispatch;  ///< A row of the dispatch table.

  bool operator==(const Selection&) const = default;
};

/// "0-3,7 of 160; 12 of 900": the selected measurements and dispatch, each with how many the data has.
std::string to_text(const Selection& selection, const Dataset& data);
/// Empty if the text is damaged, or if the data was cut or added to, so that the positions name other rows.
Selection selection_from(std::string_view text, const Dataset& data);

}  // namespace ks
