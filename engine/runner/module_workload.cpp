#include "engine/runner/module_workload.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/shell_words.h"
#include "engine/catalog/catalog.h"

namespace ks {
namespace {

bool have_identical_code(const WorkloadBuild& one, const WorkloadBuild& other) {
  return std::ranges::equal(one.variants, other.variants, [](const BuiltVariant& a, const BuiltVariant& b) {
    return !a.code.device.empty() && a.code.device == b.code.device;
  });
}

/// Paths say nothing about the code, and may be private.
std::string public_flags(std::vector<std::string> flags) {
  std::erase_if(flags, [](const std::string& flag) {
    return flag.find('/') != std::string::npos || flag == "-Xlinker" || flag.ends_with("-Bsymbolic");
  });
  return join_shell_words(flags);
}

}  // namespace

std::vector<WorkloadSpec> ModuleWorkload::describe(const std::stop_token& /*stop*/) {
  return {describe_workload(source_)};
}

protocol::Compiled ModuleWorkload::compile(const protocol::Compile& request, const std::stop_token& stop) {
  const Toolchain& tools = builds_.cache().toolchain();
  protocol::Compiled reply{
      .unit = request.unit,
      .facts = {{"Compiler", tools.name}, {"Compiler flags", public_flags(tools.flags)}}};
  const std::vector<BuildSetup>& setups = builds_.setups(source_);
  const auto compiled = map_in_parallel(setups, [&](const BuildSetup& setup) {
    return build_workload(compiler_, setup, request.variants, stop);
  });
  std::vector<SealedBuilds::ModuleInputs> inputs;
  std::map<BuildLabel, std::vector<BuiltVariant>> unit;
  for (std::size_t i = 0; i < setups.size(); ++i) {
    const BuildLabel& label = setups[i].record.label;
    const WorkloadBuild& build = compiled[i];
    inputs.push_back(build.inputs);
    unit[label] = build.variants;
    reply.compile_s += build.compile_s;
    const auto failed = std::ranges::find(build.variants, Outcome::not_compiled, &BuiltVariant::outcome);
    if (failed == build.variants.end()) continue;
    reply.errors.push_back(fmt::format("{}{} does not compile:\n{}", request.workload,
                                       label.empty() ? "" : " (" + display_label(label) + ")",
                                       failed->message));
  }
  builds_.admit(source_, source_.name, inputs);
  reply.is_identical = compiled.size() > 1 && std::ranges::all_of(compiled, [&](const WorkloadBuild& build) {
                         return have_identical_code(build, compiled.front());
                       });
  const std::scoped_lock lock(units_mutex_);
  units_[request.unit] = std::move(unit);
  return reply;
}

std::unique_ptr<Instance> ModuleWorkload::set_up(std::uint32_t unit, const protocol::Candidate& candidate,
                                                 const InstanceContext& context) {
  std::unique_lock lock(units_mutex_);
  const BuiltVariant built = units_.at(unit).at(candidate.build).at(candidate.variant);
  lock.unlock();
  if (built.outcome != Outcome::measured) throw NoTime{built.outcome, built.message};
  return std::make_unique<ModuleInstance>(loader_.load(built.module, {candidate.build, context.code_copy}),
                                          built.index_in_module, candidate.axes, context, built.code);
}

UnitModules ModuleWorkload::modules_of(std::uint32_t unit) {
  const std::scoped_lock lock(units_mutex_);
  UnitModules modules;
  for (const auto& [build, variants] : units_.at(unit)) {
    for (const BuiltVariant& variant : variants) {
      if (!variant.module.empty()) modules.emplace(build, variant.module);
    }
  }
  return modules;
}

}  // namespace ks
