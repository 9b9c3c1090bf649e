// The model has several ways to say that a value is unknown. SQL has one, NULL, which an empty optional
// binds.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ks::store {

inline std::optional<std::string_view> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

inline std::optional<std::uint64_t> unless_zero(std::uint64_t number) {
  return number == 0 ? std::nullopt : std::optional(number);
}

inline std::optional<double> if_finite(std::optional<double> number) {
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace ks::store
