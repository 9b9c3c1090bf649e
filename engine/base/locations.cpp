#include "engine/base/locations.h"

#include <cstdlib>
#include <optional>

namespace ks {
namespace {

std::optional<std::filesystem::path> path_from_environment(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return std::filesystem::absolute(value);
}

std::filesystem::path user_folder(const char* xdg_variable, const char* below_home) {
  if (const auto folder = path_from_environment(xdg_variable)) return *folder / "kernelscope";
  return path_from_environment("HOME").value_or(std::filesystem::current_path()) / below_home / "kernelscope";
}

}  // namespace

std::filesystem::path program_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::filesystem::path data_folder() {
  return program_folder().parent_path() / "share/kernelscope";
}

std::filesystem::path cache_folder() {
  return path_from_environment("KERNELSCOPE_CACHE").value_or(user_folder("XDG_CACHE_HOME", ".cache"));
}

std::filesystem::path state_folder() {
  return user_folder("XDG_STATE_HOME", ".local/state");
}

}  // namespace ks
