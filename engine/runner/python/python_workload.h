// A Python file with axes, a set-up and a call. All builds of it share one interpreter.
#pragma once

#include <set>

#include "engine/compile/sealed_builds.h"
#include "engine/runner/python/interpreter.h"
#include "engine/runner/workload.h"

namespace ks {

class PythonWorkload final : public Workload {
 public:
  PythonWorkload(WorkloadSource source, SealedBuilds& builds, int device)
      : source_(std::move(source)), builds_(builds), device_(device) {}

  /// Imports the file for each build.
  std::vector<WorkloadSpec> describe(const std::stop_token& stop) override;
  protocol::Compiled compile(const protocol::Compile& request, const std::stop_token& stop) override;
  std::unique_ptr<Instance> set_up(std::uint32_t unit, const protocol::Candidate& candidate,
                                   const InstanceContext& context) override;
  Sampler* own_sampler() override { return &interpreter_; }

 private:
  class Call;

  /// A function may import more at any time.
  void seal_new_imports();
  /// Python's own spelling of each value.
  std::map<std::string, std::string> spelled(const Axes& axes) const;

  WorkloadSource source_;
  SealedBuilds& builds_;
  int device_;
  Interpreter interpreter_;
  std::vector<AxisSpec> axes_;
  /// Each in the order of the builds.
  std::vector<std::string> import_errors_;
  std::vector<std::set<std::string>> sealed_files_;
  std::string versions_;
  int next_instance_ = 0;
};

}  // namespace ks
