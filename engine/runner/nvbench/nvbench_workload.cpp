#include "engine/runner/nvbench/nvbench_workload.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/catalog/nvbench_source.h"

namespace ks {
namespace {

/// Any build can take any number, so only types and strings are added.
void add_missing_values(const DeclaredBenchmark& benchmark, std::vector<AxisSpec>& axes) {
  for (const DeclaredAxis& other : benchmark.axes) {
    const auto axis = std::ranges::find(axes, other.spec.name, &AxisSpec::name);
    if (axis == axes.end() || axis->kind != other.spec.kind || axis->is_numeric()) continue;
    for (const std::string& value : other.spec.values) {
      if (std::ranges::count(axis->values, value) == 0) axis->values.push_back(value);
    }
    axis->host_values = axis->values;
  }
}

/// A type's name may hold a comma, so a variant is matched and never split.
std::vector<Axes> types_of_variants(const std::vector<AxisSpec>& axes,
                                    const std::vector<std::string>& variants) {
  std::vector<Axes> combinations(1);
  for (const AxisSpec& axis : axes) {
    if (!axis.is_template_argument()) continue;
    std::vector<Axes> longer;
    for (const Axes& start : combinations) {
      for (const std::string& value : axis.values) longer.emplace_back(start).set(axis.name, value);
    }
    combinations = std::move(longer);
  }
  std::erase_if(combinations, [&](const Axes& types) {
    std::vector<std::string> names;
    for (const AxisValue& type : types) names.push_back(type.value);
    return std::ranges::count(variants, join(names, ", ")) == 0;
  });
  return combinations;
}

std::string compile_failure(const std::string& name, const BuildLabel& build, const std::string& message) {
  return fmt::format("{}{} does not compile:\n{}", name,
                     build.empty() ? "" : " (" + display_label(build) + ")", message);
}

}  // namespace

NvbenchTools::NvbenchTools(const protocol::Open& settings, SealedBuilds& builds, SharedCompiler& compiler,
                           ModuleLoader& loader)
    : builds(builds),
      loader(loader),
      compiler(compiler),
      is_one_source(settings.workloads.size() == 1),
      only_describes(settings.only_describes),
      guesses_axes(settings.guesses_axes),
      architecture(settings.architecture) {}

std::vector<WorkloadSpec> NvbenchWorkload::describe(const std::stop_token& stop) {
  const BackendKind backend = tools_->compiler.toolchain().backend;
  if (std::ranges::count(source_.backends, backend) == 0) {
    if (tools_->only_describes) return describe_without_gpu(stop);
    throw Error(ErrorKind::unavailable,
                fmt::format("{} has no {} version; it runs on {}", source_.path, to_string(backend),
                            join(backend_names(source_.backends), ", ")));
  }
  outline_builds(stop);
  std::vector<NvbenchModule> outlines;
  for (const SourceBuild& build : builds_)
    unreported_compile_s_ += outlines.emplace_back(build.outline()).compile_s;
  admit("the outline of " + source_.name, outlines);
  return specs_from(builds_);
}

void NvbenchWorkload::outline_builds(const std::stop_token& stop) {
  const std::vector<BuildSetup>& setups = tools_->builds.setups(source_);
  const auto outline = [&](const BuildSetup& setup) { return SourceBuild(tools_->compiler, setup, stop); };
  const auto first = std::async(std::launch::async, outline, std::cref(setups.front())).share();
  builds_ = map_in_parallel(setups, [&](const BuildSetup& setup) {
    if (&setup == &setups.front()) return first.get();
    const bool is_alike = tools_->guesses_axes && read_file(setup.source) == read_file(setups.front().source);
    return is_alike && !first.get().benchmarks().empty() ? SourceBuild(setup, first.get()) : outline(setup);
  });
}

/// Listing axes takes a compiler, but no device.
std::vector<WorkloadSpec> NvbenchWorkload::describe_without_gpu(const std::stop_token& stop) {
  ModuleCache cache(find_toolchain(source_.backends.front(),
                                   tools_->architecture.empty() ? "sm_80" : tools_->architecture));
  SharedCompiler compiler(cache, 1);
  return specs_from({SourceBuild(compiler, tools_->builds.setups(source_).back(), stop)});
}

std::vector<WorkloadSpec> NvbenchWorkload::specs_from(const std::vector<SourceBuild>& builds) {
  std::vector<WorkloadSpec> specs;
  for (std::size_t i = builds.size(); i-- > 0;) {
    for (const DeclaredBenchmark& benchmark : builds[i].benchmarks()) {
      const std::string name = nvbench_benchmark_name(source_, benchmark.name);
      const auto [entry, is_new] = benchmarks_.try_emplace(name, benchmark.name, std::vector<AxisSpec>());
      auto& axes = entry->second.second;
      if (is_new) {
        std::ranges::transform(benchmark.axes, std::back_inserter(axes), &DeclaredAxis::spec);
        specs.push_back({.name = name, .path = source_.path, .backends = source_.backends});
      }
      add_missing_values(benchmark, axes);
    }
  }
  for (WorkloadSpec& spec : specs) spec.axes = benchmarks_.at(spec.name).second;
  if (!specs.empty()) return specs;

  const SourceBuild& last = builds.back();
  const std::string& failure = last.outline().failure;
  if (tools_->is_one_source && failure.empty())
    throw Error(ErrorKind::bad_input, source_.path + " declares no benchmark when compiled for this device");
  if (tools_->is_one_source)
    throw Error(ErrorKind::failed, compile_failure(source_.path, last.label(), failure));
  // It still gets a row, which says why nothing was measured.
  benchmarks_[source_.name] = {};
  return {{.name = source_.name,
           .path = source_.path,
           .summary = failure.empty() ? "Declares no benchmark" : "Does not compile",
           .backends = source_.backends}};
}

void NvbenchWorkload::admit(const std::string& part, const std::vector<NvbenchModule>& modules) {
  std::vector<SealedBuilds::ModuleInputs> inputs(modules.size());
  for (std::size_t i = 0; i < modules.size(); ++i) {
    if (!modules[i].inputs.empty()) inputs[i].push_back(modules[i].inputs);
  }
  tools_->builds.admit(source_, part, inputs);
}

protocol::Compiled NvbenchWorkload::compile(const protocol::Compile& request, const std::stop_token& stop) {
  const auto& described = benchmarks_.at(request.workload);
  const std::vector<Axes> types = types_of_variants(described.second, request.variants);
  Unit unit{described.first, map_in_parallel(builds_, [&](const SourceBuild& build) {
              const bool lacks_it = build.outline().failure.empty() && build.find(described.first) == nullptr;
              return lacks_it ? NvbenchModule() : build.compile(types, builds_.front(), stop);
            })};
  admit(source_.name, unit.modules);

  protocol::Compiled reply{.unit = request.unit,
                           .compile_s = unreported_compile_s_.exchange(0),
                           .is_identical = builds_.size() > 1,
                           .facts = {{"Compiler", tools_->compiler.toolchain().name}}};
  for (std::size_t i = 0; i < builds_.size(); ++i) {
    NvbenchModule& module = unit.modules[i];
    module.inputs = std::vector<InputFile>();
    reply.compile_s += module.compile_s;
    reply.is_identical &= !module.code.device.empty() && module.code.device == unit.modules[0].code.device;
    if (!module.failure.empty())
      reply.errors.push_back(compile_failure(request.workload, builds_[i].label(), module.failure));
  }
  const std::scoped_lock lock(units_mutex_);
  units_[request.unit] = std::move(unit);
  return reply;
}

std::unique_ptr<Instance> NvbenchWorkload::set_up(std::uint32_t unit, const protocol::Candidate& candidate,
                                                  const InstanceContext& context) {
  const auto build = std::ranges::find(builds_, candidate.build, &SourceBuild::label);
  std::unique_lock lock(units_mutex_);
  const NvbenchModule built = units_.at(unit).modules.at(build - builds_.begin());
  const DeclaredBenchmark* benchmark = build->find(units_.at(unit).benchmark);
  lock.unlock();
  if (!built.failure.empty()) throw NoTime{Outcome::not_compiled, built.failure};
  if (benchmark == nullptr) throw NoTime{Outcome::skipped, "this build has no such benchmark"};

  CallTarget target{.benchmark = benchmark->position,
                    .type_combination = benchmark->type_combination(candidate.axes).value_or(SIZE_MAX),
                    .arguments = benchmark->arguments(candidate.axes),
                    .stream = context.stream};
  target.module = tools_->loader.entry_point<nvbench_abi::Module*()>(
      built.path, {candidate.build, context.code_copy}, "ks_get_nvbench_module")();
  // Positions in the outline mean something only if this module's are the same.
  if (read_declarations(*target.module) != build->benchmarks()) {
    if (build->is_guessed()) throw protocol::WrongGuess{build->label()};
    throw NoTime{Outcome::not_compiled, "its benchmarks or axes differ from one compile or load to the next"};
  }

  auto conditions = conditions_.lock();
  if (!conditions) conditions_ = conditions = std::make_shared<SharedConditions>();
  return std::make_unique<NvbenchInstance>(std::move(target), *context.backend, conditions, built.code);
}

const std::set<std::string>& NvbenchWorkload::symbols_of(const std::filesystem::path& object) {
  const auto [entry, is_new] = symbols_.try_emplace(object);
  if (is_new) entry->second = device_symbols_in(object);
  return entry->second;
}

void NvbenchWorkload::review(std::uint32_t unit, Dataset& results) {
  const std::scoped_lock lock(units_mutex_);
  results.dispatches.for_each([&](const Dispatch& row) {
    Measurement& result = results.measurements[index_of(row.measurement)];
    const auto build = std::ranges::find(builds_, result.build, &SourceBuild::label);
    const NvbenchModule& module = units_.at(unit).modules.at(build - builds_.begin());
    const std::string& kernel = results.dispatches.names[row.name];
    if (!module.borrowed_helper.empty() && !symbols_of(module.own_object).contains(kernel) &&
        symbols_of(module.borrowed_helper).contains(kernel))
      result.stand_in = "it times kernels of nvbench_helper, which all builds take from the first";
  });
}

UnitModules NvbenchWorkload::modules_of(std::uint32_t unit) {
  const std::scoped_lock lock(units_mutex_);
  const std::vector<NvbenchModule>& built = units_.at(unit).modules;
  UnitModules modules;
  for (std::size_t i = 0; i < built.size(); ++i) {
    if (!built[i].path.empty()) modules.emplace(builds_[i].label(), built[i].path);
  }
  return modules;
}

}  // namespace ks
