// JSON forms of the model's types, shared by the protocol and the stored run request.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "engine/model/dataset.h"
#include "engine/model/paired_verdict.h"

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
  }
};

namespace ks {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Margin, relative, absolute_s)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fact, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Device, name, peak_bytes_per_s, copy_bytes_per_s, peak_flops_per_s)

void to_json(nlohmann::json& out, const Axes& axes);
void from_json(const nlohmann::json& in, Axes& axes);
void to_json(nlohmann::json& out, Side side);
void from_json(const nlohmann::json& in, Side& side);
/// Covers what a runner produces: measurements, dispatches and provenance. Reading checks every id.
void to_json(nlohmann::json& out, const Dataset& data);
void from_json(const nlohmann::json& in, Dataset& data);

/// Refuses nesting that no message has, and a real number under any key but those of times, rates and shares.
nlohmann::json parse_checked_json(std::string_view text);
/// Bytes that are not UTF-8, as in some compilers' messages, are replaced.
std::string dump_json(const nlohmann::json& value);

}  // namespace ks
