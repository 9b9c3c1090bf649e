#include "engine/model/stage.h"

#include <array>

#include "engine/base/enum_names.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 5> stage_kind_names{"attempt", "race", "rematch", "probe",
                                                           "confirmation"};

}  // namespace

std::string_view to_string(StageKind kind) {
  return stage_kind_names.at(static_cast<std::size_t>(kind));
}

std::optional<StageKind> parse_stage_kind(std::string_view name) {
  return enum_named<StageKind>(stage_kind_names, name);
}

}  // namespace ks
