#include "engine/compile/builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/shell_words.h"
#include "engine/model/seal.h"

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

Builder::Builder(const protocol::Open& settings, ModuleCache& cache, SealListener listener,
                 const std::stop_token& stop)
    : cache_(cache), listener_(std::move(listener)), sealer_(cache, settings.place) {
  const std::int64_t now_ns = wall_clock_ns();
  BuildResolver resolver({settings.backend, settings.library, settings.include_folders});
  for (const BuildSpec& spec : settings.builds) {
    const auto earlier = std::ranges::find(settings.sealed, spec.label, &Build::label);
    Build& build = builds_.emplace_back(earlier != settings.sealed.end() ? *earlier : Build{spec.label});
    if (!build.sealed_at_ns) build.sealed_at_ns = now_ns;
    sealer_.verify(build);
    for (const WorkloadSource& workload : settings.workloads)
      extend_seal(build,
                  setups_[workload.name].emplace_back(resolver.resolve(spec, workload, build, stop)).record);
  }
  listener_(builds_);
}

protocol::Compiled Builder::compile(const protocol::Compile& request, const std::stop_token& stop) {
  const Toolchain& tools = cache_.toolchain();
  protocol::Compiled reply{
      .unit = request.unit,
      .facts = {{"Compiler", tools.name}, {"Compiler flags", public_flags(tools.flags)}}};
  std::vector<WorkloadBuild> compiled;
  std::map<BuildLabel, std::vector<BuiltVariant>> unit;
  for (const BuildSetup& setup : setups_.at(request.workload)) {
    const BuildLabel& label = setup.record.label;
    const WorkloadBuild& build = compiled.emplace_back(build_workload(cache_, setup, request.variants, stop));
    unit[label] = build.variants;
    reply.compile_s += build.compile_s;
    const auto failed = std::ranges::find(build.variants, Outcome::not_compiled, &BuiltVariant::outcome);
    if (failed == build.variants.end()) continue;
    reply.errors.push_back(fmt::format("{}{} does not compile:\n{}", request.workload,
                                       label.empty() ? "" : " (" + display_label(label) + ")",
                                       failed->message));
  }
  seal(request.workload, compiled);
  reply.is_identical = compiled.size() > 1 && std::ranges::all_of(compiled, [&](const WorkloadBuild& build) {
                         return have_identical_code(build, compiled.front());
                       });
  const std::scoped_lock lock(units_mutex_);
  units_[request.unit] = std::move(unit);
  return reply;
}

void Builder::seal(const std::string& workload, const std::vector<WorkloadBuild>& compiled) {
  const std::scoped_lock lock(seal_mutex_);
  std::vector<Build> grown = builds_;
  std::vector<std::vector<InputFile>> inputs_of_builds;
  for (std::size_t i = 0; i < compiled.size(); ++i) {
    // A compile may have failed because someone is in the middle of an edit.
    if (compiled[i].inputs.empty()) sealer_.verify(grown[i]);
    for (const auto& inputs : compiled[i].inputs) {
      sealer_.add_inputs(grown[i], setups_.at(workload)[i], workload, inputs);
      inputs_of_builds.push_back(inputs);
    }
  }
  require_separable(inputs_of_builds);
  if (grown == builds_) return;
  builds_ = std::move(grown);
  listener_(builds_);
}

BuiltVariant Builder::variant_for(std::uint32_t unit, const protocol::Candidate& candidate) {
  const std::scoped_lock lock(units_mutex_);
  return units_.at(unit).at(candidate.build).at(candidate.variant);
}

}  // namespace ks
