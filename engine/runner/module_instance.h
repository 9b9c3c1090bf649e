// One configuration of a compiled module, driven through its C interface.
#pragma once

#include <filesystem>
#include <map>
#include <tuple>

#include "engine/base/shared_library.h"
#include "engine/runner/workload.h"
#include "engine/workloads/include/kernelscope/abi.h"

namespace ks {

/// Each build gets copies of its own, so that an A/A run shares no more than a real comparison does.
struct ModuleCopy {
  BuildLabel build;
  std::size_t number = 0;

  bool operator<(const ModuleCopy& other) const {
    return std::tie(build, number) < std::tie(other.build, other.number);
  }
};

class ModuleLoader {
 public:
  /// Throws NoTime if the module cannot be loaded.
  const ks_module& load(const std::filesystem::path& path, const ModuleCopy& copy);

  /// The same for a module with another interface.
  template <class Signature>
  Signature* entry_point(const std::filesystem::path& path, const ModuleCopy& copy, const char* name) {
    return reinterpret_cast<Signature*>(symbol(path, copy, name));
  }

 private:
  void* symbol(const std::filesystem::path& path, const ModuleCopy& copy, const char* name);

  std::map<std::filesystem::path, std::map<ModuleCopy, SharedLibrary>> libraries_;
};

class ModuleInstance final : public Instance {
 public:
  /// Throws NoTime if the workload turns the configuration down.
  ModuleInstance(const ks_module& module, std::uint32_t variant, const Axes& axes,
                 const InstanceContext& context, CodeDigests code = {});

  InstanceFacts facts() const override;
  void fill(std::span<void* const> addresses) override;
  void launch() override { require(module_.launch(handle_.get())); }
  void check() override { require(module_.check(handle_.get())); }

 private:
  ks_description description() const;
  void require(std::int32_t status) const;

  const ks_module& module_;
  CodeDigests code_;
  std::unique_ptr<void, void (*)(void*)> handle_;
};

}  // namespace ks
