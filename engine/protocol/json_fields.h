// JSON forms of the model's types, shared by the protocol and the stored run request.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "engine/model/build_spec.h"
#include "engine/model/dataset.h"
#include "engine/model/paired_verdict.h"
#include "engine/model/workload.h"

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

#define KS_DECLARE_JSON(Type)                           \
  void to_json(nlohmann::json& out, const Type& value); \
  void from_json(const nlohmann::json& in, Type& value)  // NOLINT(bugprone-macro-parentheses)

KS_DECLARE_JSON(Axes);
KS_DECLARE_JSON(BackendKind);
KS_DECLARE_JSON(BuildLabel);
KS_DECLARE_JSON(BuildSpec);
KS_DECLARE_JSON(Build);
KS_DECLARE_JSON(WorkloadSource);
KS_DECLARE_JSON(WorkloadSpec);
/// Covers what a runner produces: measurements, dispatches, kernels' code, tracks and provenance. Reading
/// checks every id.
KS_DECLARE_JSON(Dataset);
#undef KS_DECLARE_JSON

/// Refuses nesting that no message has, and a real number under any key but those of times, rates and shares.
nlohmann::json parse_checked_json(std::string_view text);
/// Bytes that are not UTF-8, as in some compilers' messages, are replaced.
std::string dump_json(const nlohmann::json& value);

}  // namespace ks
