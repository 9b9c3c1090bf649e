// Finds an enumerator by name, where the names are listed in the order of the enumerators.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

namespace ks {

template <class Enum>
std::optional<Enum> enum_named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace ks
