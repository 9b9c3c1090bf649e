#include "engine/model/measurement.h"

#include <array>

#include "engine/base/enum_names.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 3> side_names{"", "ref", "cmp"};
constexpr std::array<std::string_view, 8> outcome_names{"measured",  "wrong",   "does_not_fit", "refused",
                                                        "converted", "skipped", "not_compiled", "crashed"};

}  // namespace

std::string_view to_string(Side side) {
  return side_names.at(static_cast<std::size_t>(side));
}

std::string_view to_string(Outcome outcome) {
  return outcome_names.at(static_cast<std::size_t>(outcome));
}

std::optional<Side> parse_side(std::string_view name) {
  return enum_named<Side>(side_names, name);
}

std::optional<Outcome> parse_outcome(std::string_view name) {
  return enum_named<Outcome>(outcome_names, name);
}

}  // namespace ks
