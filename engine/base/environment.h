// Environment variables.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace ks {

/// An empty variable counts as unset, since `NAME= command` is how people clear one.
inline std::optional<std::string> environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

}  // namespace ks
