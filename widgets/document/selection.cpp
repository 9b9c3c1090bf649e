#include "widgets/document/selection.h"

#include <fmt/format.h>

#include "engine/base/text.h"

namespace ks {
namespace {

std::string position_ranges(const std::vector<MeasurementId>& ids) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < ids.size(); first = ++last) {
    while (last + 1 < ids.size() && index_of(ids[last + 1]) == index_of(ids[last]) + 1) ++last;
    ranges.push_back(first == last ? std::to_string(index_of(ids[first]))
                                   : fmt::format("{}-{}", index_of(ids[first]), index_of(ids[last])));
  }
  return join(ranges, ",");
}

/// Reads "0-3,7 of 160", where 160 must be `count`.
std::vector<std::size_t> positions_among(std::string_view text, std::size_t count) {
  const std::string ending = fmt::format(" of {}", count);
  if (!text.ends_with(ending)) return {};
  text.remove_suffix(ending.size());
  std::vector<std::size_t> positions;
  for (const std::string_view range : split(trim(text), ',')) {
    const auto ends = split(range, '-');
    const auto first = static_cast<std::size_t>(parse_integer(ends.front()).value_or(-1));
    const auto last = static_cast<std::size_t>(parse_integer(ends.back()).value_or(-1));
    if (first > last || last >= count || positions.size() + (last - first) >= count) return {};
    for (std::size_t position = first; position <= last; ++position) positions.push_back(position);
  }
  return positions;
}

}  // namespace

std::string to_text(const Selection& selection, const Dataset& data) {
  return fmt::format("{} of {}; {} of {}", position_ranges(selection.measurements), data.measurements.size(),
                     selection.dispatch ? std::to_string(*selection.dispatch) : "", data.dispatches.size());
}

Selection selection_from(std::string_view text, const Dataset& data) {
  const auto parts = split(text, ';');
  if (parts.size() != 2) return {};
  Selection selection;
  for (const std::size_t position : positions_among(parts[0], data.measurements.size()))
    selection.measurements.push_back(static_cast<MeasurementId>(position));
  if (const auto rows = positions_among(parts[1], data.dispatches.size()); rows.size() == 1)
    selection.dispatch = rows.front();
  return selection;
}

}  // namespace ks
