#include "engine/runner/instance.h"

#include <fmt/format.h>

#include <vector>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/shared_library.h"

namespace ks {
namespace {

SharedLibrary open_private_copy(const std::filesystem::path& path) {
  const TemporaryFolder folder(path.parent_path());
  std::filesystem::copy_file(path, folder / "copy.so");
  return SharedLibrary(folder / "copy.so");
}

}  // namespace

const ks_module& ModuleLoader::load(const std::filesystem::path& path, Side side) {
  if (const auto known = modules_.find({path, side}); known != modules_.end()) return *known->second;
  const ks_module* module = nullptr;
  try {
    const auto library = side == Side::cmp ? open_private_copy(path) : SharedLibrary(path);
    module = library.function<const ks_module*()>("ks_get_module")();
  } catch (const Error& error) {
    throw NoTime{Outcome::not_compiled, fmt::format("the module cannot be loaded: {}", error.what())};
  }
  if (module->abi_version > KS_ABI_VERSION) {
    throw NoTime{Outcome::not_compiled,
                 fmt::format("the module needs interface version {}, and this runner has {}",
                             module->abi_version, int{KS_ABI_VERSION})};
  }
  modules_[{path, side}] = module;
  return *module;
}

Instance::Instance(const ks_module& module, std::uint32_t variant, const Axes& axes, void* stream,
                   std::uint64_t seed)
    : module_(module) {
  std::vector<const char*> names;
  std::vector<const char*> values;
  for (const auto& [name, value] : axes) {
    names.push_back(name.c_str());
    values.push_back(value.c_str());
  }
  const ks_setup setup{stream, seed, static_cast<std::uint32_t>(axes.size()), names.data(), values.data()};
  creation_status_ = module.create(variant, &setup, &handle_);
}

ks_description Instance::description() const {
  ks_description description{};
  module_.describe(handle_, &description);
  return description;
}

void Instance::fill(std::span<void* const> addresses) {
  module_.place(handle_, addresses.data());
  require(module_.fill(handle_));
}

void Instance::require(std::int32_t status) const {
  if (status == KS_OK) return;
  const std::string message = description().message;
  switch (status) {
    case KS_WRONG: throw NoTime{Outcome::wrong, message};
    case KS_DOES_NOT_FIT: throw NoTime{Outcome::does_not_fit, message};
    case KS_REFUSED: throw NoTime{Outcome::refused, message};
    case KS_CONVERTED: throw NoTime{Outcome::converted, message};
    case KS_SKIPPED: throw NoTime{Outcome::skipped, message};
    default: throw std::runtime_error(message);
  }
}

}  // namespace ks
