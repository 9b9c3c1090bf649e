#include "engine/model/workload.h"

#include <array>

#include "engine/base/enum_names.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 3> workload_kind_names{"module", "python", "nvbench"};

}  // namespace

std::string_view to_string(WorkloadKind kind) {
  return workload_kind_names.at(static_cast<std::size_t>(kind));
}

std::optional<WorkloadKind> parse_workload_kind(std::string_view name) {
  return enum_named<WorkloadKind>(workload_kind_names, name);
}

}  // namespace ks
