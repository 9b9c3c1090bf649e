#include "engine/import/column_choice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/enum_names.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {

std::vector<std::string> units_for(ColumnRole role) {
  switch (role) {
    case ColumnRole::time:
    case ColumnRole::deviation: return {"s", "ms", "us", "ns"};
    case ColumnRole::noise:
    case ColumnRole::utilization: return {"%", "fraction"};
    case ColumnRole::bandwidth: return {"B/s", "kB/s", "MB/s", "GB/s", "TB/s", "MiB/s", "GiB/s", "TiB/s"};
    case ColumnRole::item_rate: return {"items/s", "kitems/s", "Mitems/s", "Gitems/s"};
    case ColumnRole::flop_rate: return {"FLOP/s", "MFLOP/s", "GFLOP/s", "TFLOP/s"};
    default: return {};
  }
}

ColumnChoice parse_column_choice(std::string_view text) {
  const auto equals = text.rfind('=');
  if (equals == std::string_view::npos || equals == 0)
    throw Error(ErrorKind::bad_input, fmt::format("'{}' is not HEADING=ROLE, as in 'cost=time:ms'", text));
  const std::string_view meaning = text.substr(equals + 1);
  const auto colon = std::min(meaning.find(':'), meaning.size());
  const auto role = enum_named<ColumnRole>(column_role_names, to_lower(trim(meaning.substr(0, colon))));
  if (!role) {
    throw Error(ErrorKind::bad_input, fmt::format("'{}' is no role; choose from {}", meaning.substr(0, colon),
                                                  fmt::join(column_role_names, ", ")));
  }
  ColumnChoice choice{std::string(trim(text.substr(0, equals))), *role};
  if (colon == meaning.size()) return choice;

  const std::string_view typed = trim(meaning.substr(colon + 1));
  const auto units = units_for(*role);
  const auto unit = std::ranges::find_if(units, [&](const std::string& known) {
    return equals_ignoring_case(known, typed == "\u00b5s" ? "us" : typed);
  });
  if (unit == units.end()) {
    throw Error(ErrorKind::bad_input,
                fmt::format("'{}' is no unit of {}, which takes {}", typed, meaning.substr(0, colon),
                            units.empty() ? "none" : join(units, ", ")));
  }
  choice.unit = *unit;
  return choice;
}

}  // namespace ks
