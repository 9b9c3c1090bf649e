// The one JSON object that a command prints for --json. Include this in .cpp files only: it is heavy.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>

#include "app/commands/frame/terminal.h"
#include "engine/base/escape.h"
#include "engine/model/axes.h"

namespace ks {

/// Keeps its keys in the order given. NaN and infinities are printed as null.
using Json = nlohmann::ordered_json;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json(nullptr);
}

/// Empty text is unknown.
inline Json or_null(std::string_view text) {
  return text.empty() ? Json(nullptr) : Json(text);
}

inline Json axes_json(const Axes& axes) {
  Json object = Json::object();
  for (const AxisValue& axis : axes) object[axis.name] = axis.value;
  return object;
}

/// Bytes that are not UTF-8 become U+FFFD.
inline void print_json(const Json& object) {
  print_output(printable_json(object.dump(2, ' ', false, Json::error_handler_t::replace)) + "\n");
}

}  // namespace ks
