// One configuration of a loaded workload module.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "engine/model/measurement.h"
#include "engine/workloads/include/kernelscope/abi.h"

namespace ks {

/// Thrown when a workload ends a configuration without a time. A fault is a std::runtime_error.
struct NoTime {
  Outcome outcome;
  std::string reason;
};

class ModuleLoader {
 public:
  /// Each side gets a copy of its own, so that an A/A run shares no more than a real comparison does.
  /// Throws NoTime if the module cannot be loaded.
  const ks_module& load(const std::filesystem::path& path, Side side);

 private:
  std::map<std::pair<std::filesystem::path, Side>, const ks_module*> modules_;
};

class Instance {
 public:
  Instance(const ks_module& module, std::uint32_t variant, const Axes& axes, void* stream,
           std::uint64_t seed);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() { module_.destroy(handle_); }

  /// Throws if the workload turned the configuration down.
  void require_created() const { require(creation_status_); }
  ks_description description() const;

  void fill(std::span<void* const> addresses);
  void launch() { require(module_.launch(handle_)); }
  void check() { require(module_.check(handle_)); }

 private:
  void require(std::int32_t status) const;

  const ks_module& module_;
  void* handle_ = nullptr;
  std::int32_t creation_status_;
};

}  // namespace ks
