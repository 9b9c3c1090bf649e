#include "engine/runner/module_instance.h"

#include <fmt/format.h>

#include <vector>

#include "engine/base/error.h"
#include "engine/base/files.h"

namespace ks {
namespace {

SharedLibrary open_private_copy(const std::filesystem::path& path) {
  const TemporaryFolder folder(path.parent_path());
  std::filesystem::copy_file(path, folder / "copy.so");
  return SharedLibrary(folder / "copy.so");
}

}  // namespace

void* ModuleLoader::symbol(const std::filesystem::path& path, const ModuleCopy& copy, const char* name) {
  auto& copies = libraries_[path];
  try {
    if (!copies.contains(copy))
      copies.emplace(copy, copies.empty() ? SharedLibrary(path) : open_private_copy(path));
    return copies.at(copy).function<void>(name);
  } catch (const Error& error) {
    throw NoTime{Outcome::not_compiled, fmt::format("the module cannot be loaded: {}", error.what())};
  }
}

const ks_module& ModuleLoader::load(const std::filesystem::path& path, const ModuleCopy& copy) {
  const ks_module* module = entry_point<const ks_module*()>(path, copy, "ks_get_module")();
  if (module->abi_version > KS_ABI_VERSION) {
    throw NoTime{Outcome::not_compiled,
                 fmt::format("the module needs interface version {}, and this runner has {}",
                             module->abi_version, int{KS_ABI_VERSION})};
  }
  return *module;
}

ModuleInstance::ModuleInstance(const ks_module& module, std::uint32_t variant, const Axes& axes,
                               const InstanceContext& context, CodeDigests code)
    : module_(module), code_(std::move(code)), handle_(nullptr, module.destroy) {
  std::vector<const char*> names;
  std::vector<const char*> values;
  for (const auto& [name, value] : axes) {
    names.push_back(name.c_str());
    values.push_back(value.c_str());
  }
  const ks_setup setup{context.stream, context.seed, static_cast<std::uint32_t>(axes.size()), names.data(),
                       values.data()};
  void* handle = nullptr;
  const std::int32_t status = module.create(variant, &setup, &handle);
  handle_.reset(handle);
  require(status);
}

InstanceFacts ModuleInstance::facts() const {
  const ks_description own = description();
  const auto text = [](const char* chars) { return chars != nullptr ? chars : ""; };
  return {.buffer_bytes = {own.buffer_bytes, own.buffer_bytes + own.buffer_count},
          .items = own.items,
          .bytes = own.bytes,
          .flops = own.flops,
          .has_check = own.has_check != 0,
          .synchronizes = own.synchronizes != 0,
          .note = text(own.note),
          .stand_in = text(own.stand_in),
          .library = text(module_.library),
          .code = code_};
}

ks_description ModuleInstance::description() const {
  ks_description description{};
  module_.describe(handle_.get(), &description);
  return description;
}

void ModuleInstance::fill(std::span<void* const> addresses) {
  module_.place(handle_.get(), addresses.data());
  require(module_.fill(handle_.get()));
}

void ModuleInstance::require(std::int32_t status) const {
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
