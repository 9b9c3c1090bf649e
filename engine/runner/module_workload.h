// A workload that is written against our header, and compiled into modules.
#pragma once

#include "engine/catalog/catalog.h"
#include "engine/compile/builder.h"
#include "engine/runner/module_instance.h"

namespace ks {

class ModuleWorkload final : public Workload {
 public:
  ModuleWorkload(WorkloadSource source, Builder& builder, ModuleLoader& loader)
      : source_(std::move(source)), builder_(builder), loader_(loader) {}

  WorkloadSpec describe(const std::stop_token& /*stop*/) override { return describe_workload(source_); }

  protocol::Compiled compile(const protocol::Compile& request, const std::stop_token& stop) override {
    return builder_.compile(request, stop);
  }

  std::unique_ptr<Instance> set_up(std::uint32_t unit, const protocol::Candidate& candidate,
                                   const InstanceContext& context) override {
    const BuiltVariant built = builder_.variant_for(unit, candidate);
    if (built.outcome != Outcome::measured) throw NoTime{built.outcome, built.message};
    return std::make_unique<ModuleInstance>(loader_.load(built.module, candidate.build),
                                            built.index_in_module, candidate.axes, context, built.code);
  }

 private:
  WorkloadSource source_;
  Builder& builder_;
  ModuleLoader& loader_;
};

}  // namespace ks
