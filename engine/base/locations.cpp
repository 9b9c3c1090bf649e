#include "engine/base/locations.h"

#include <optional>

#include "engine/base/environment.h"

namespace ks {
namespace {

std::optional<std::filesystem::path> path_from_environment(const char* variable) {
  const auto value = environment_value(variable);
  if (!value) return std::nullopt;
  return std::filesystem::absolute(*value);
}

std::filesystem::path user_folder(const char* xdg_variable, const char* below_home) {
  if (const auto folder = path_from_environment(xdg_variable)) return *folder / "kernelscope";
  return std::filesystem::absolute(environment_value("HOME").value_or(".")) / below_home / "kernelscope";
}

}  // namespace

std::filesystem::path program_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::filesystem::path data_folder() {
  return program_folder().parent_path() / "share/kernelscope";
}

std::filesystem::path workload_include_folder() {
  return data_folder() / "workloads/include";
}

std::filesystem::path builtin_workload_folder() {
  return data_folder() / "workloads/builtin";
}

std::filesystem::path cache_folder() {
  const auto chosen = path_from_environment("KERNELSCOPE_CACHE");
  return chosen ? *chosen : user_folder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path state_folder() {
  return user_folder("XDG_STATE_HOME", ".local/state");
}

}  // namespace ks
