#include "engine/model/measurement.h"

#include <algorithm>
#include <array>

namespace ks {
namespace {

constexpr std::array<std::string_view, 3> side_names{"", "ref", "cmp"};
constexpr std::array<std::string_view, 8> outcome_names{"measured",  "wrong",   "does_not_fit", "refused",
                                                        "converted", "skipped", "not_compiled", "crashed"};

template <class Enum, class Names>
std::optional<Enum> enum_named(const Names& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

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
