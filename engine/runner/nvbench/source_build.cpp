#include "engine/runner/nvbench/source_build.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/shared_library.h"
#include "engine/base/text.h"
#include "engine/compile/workload_build.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

constexpr const char* nvbench_module_line = "#include <nvbench/runner/module.h>\n";

std::string explained_diagnostics(const std::string& output) {
  std::string text = start_of_diagnostics(output);
  const auto first = split(text, '\n').front();
  const auto says = [&](const char* words) { return contains_ignoring_case(first, words); };
  const bool is_missing = says("no member") || says("not a member") || says("no such file") ||
                          says("does not name") || says("does not support");
  if (says("nvbench") && is_missing && !says("nvbench_helper")) {
    text +=
        "\nKernelScope has its own nvbench header, which may lack this. Build the program with nvbench, and "
        "name it with --ref exec:PROGRAM";
  }
  return text;
}

/// Such as -DTUNE_ITEMS=7, and not -DTUNE_T=int or -DTUNE_OffsetT=int, which only narrow the types.
bool sets_tuning(std::string_view flag) {
  constexpr std::string_view prefix = "-DTUNE_";
  if (!flag.starts_with(prefix)) return false;
  const auto name = split(flag.substr(prefix.size()), '=').front();
  return name.size() > 1 && to_upper(name) == name;
}

bool is_for_linker(const std::string& flag) {
  static const std::set<fs::path> extensions{".cu", ".cpp", ".cc", ".cxx", ".c", ".o", ".a", ".so"};
  return !flag.starts_with('-') && extensions.contains(fs::path(flag).extension());
}

}  // namespace

SourceBuild::SourceBuild(SharedCompiler& compiler, const BuildSetup& setup, const std::stop_token& stop)
    : compiler_(compiler), setup_(setup) {
  CompileJob job = job_for(include_line(setup_.source) + nvbench_module_line);
  // With the benchmarks' functions dropped, it loads without the libraries that they call.
  const bool is_cuda = compiler_.toolchain().backend == BackendKind::cuda;
  job.flags.insert(job.flags.end(), {is_cuda ? "-Xcompiler=-ffunction-sections" : "-ffunction-sections",
                                     "-Xlinker", "--gc-sections"});
  std::ranges::move(link_flags(false), std::back_inserter(job.flags));
  CompileResult result = compiler_.compile(job, stop);
  outline_ = {.path = result.module, .inputs = std::move(result.inputs), .compile_s = result.seconds};
  if (result.module.empty()) {
    outline_.failure = explained_diagnostics(result.compiler_output);
    return;
  }
  helper_ = find_helper(outline_.inputs, setup_.flags);
  try {
    const SharedLibrary library(result.module);
    benchmarks_ = read_declarations(*library.function<nvbench_abi::Module*()>("ks_get_nvbench_module")());
  } catch (const Error& error) {
    outline_.failure = error.what();
    outline_.path.clear();
  }
}

SourceBuild::SourceBuild(const BuildSetup& setup, const SourceBuild& alike)
    : compiler_(alike.compiler_),
      setup_(setup),
      outline_{.path = alike.outline_.path},
      benchmarks_(alike.benchmarks_),
      is_guessed_(true) {}

const DeclaredBenchmark* SourceBuild::find(const std::string& name) const {
  const auto found = std::ranges::find(benchmarks_, name, &DeclaredBenchmark::name);
  return found == benchmarks_.end() ? nullptr : &*found;
}

NvbenchModule SourceBuild::compile(const std::vector<Axes>& types, const SourceBuild& lender,
                                   const std::stop_token& stop) const {
  if (outline_.path.empty()) return {.failure = outline_.failure};
  std::set<std::string> choices;
  for (const DeclaredBenchmark& benchmark : benchmarks_) {
    for (const Axes& values : types) {
      if (const auto combination = benchmark.type_combination(values))
        choices.insert(fmt::format("::nvbench::detail::choice<{}, {}>", benchmark.line, *combination));
    }
  }
  std::future<CompileResult> lent;
  if (const auto& offered = lender.helper_)
    lent = std::async(std::launch::async, [&] { return lender.compile_helper(*offered, stop); });
  std::vector<CompileResult> parts{compiler_.compile_timed(
      object_job(fmt::format("#define KS_NVBENCH_CHOICES {}\n{}{}", fmt::join(choices, ", "),
                             include_line(setup_.source), nvbench_module_line)),
      stop)};
  const auto helper = find_helper(parts.front().inputs, setup_.flags);
  bool borrows = false;
  if (helper && lender.helper_ && helper->interface == lender.helper_->interface) {
    borrows = &lender != this;
    parts.push_back(lent.get());
    // They are in the lender's seal.
    if (borrows) parts.back().inputs.clear();
  } else if (helper) {
    parts.push_back(compile_helper(*helper, stop));
  }

  CompileJob link = job_for("");
  link.has_device_code = false;
  std::vector<std::string> objects;
  for (const CompileResult& part : parts) {
    if (part.module.empty()) return {.failure = explained_diagnostics(part.compiler_output)};
    objects.push_back(part.module);
  }
  // A library must come after the objects that use it.
  link.flags.insert(link.flags.begin(), objects.begin(), objects.end());
  std::ranges::move(link_flags(helper.has_value()), std::back_inserter(link.flags));
  const CompileResult& linked = parts.emplace_back(compiler_.compile(link, stop));
  if (linked.module.empty()) return {.failure = explained_diagnostics(linked.compiler_output)};

  NvbenchModule module{.path = linked.module,
                       .code = code_digests_of(read_file(linked.module), linked.inputs)};
  if (borrows) {
    module.own_object = objects.front();
    module.borrowed_helper = objects.back();
  }
  // The objects are our own, and the files that they were made from stand for them in the seal.
  const auto is_input = [&](const InputFile& file) {
    return std::ranges::none_of(objects,
                                [&](const fs::path& own) { return own.filename() == file.path.filename(); });
  };
  for (const CompileResult& part : parts) {
    std::ranges::copy_if(part.inputs, std::back_inserter(module.inputs), is_input);
    module.compile_s += part.seconds;
  }
  return module;
}

CompileJob SourceBuild::job_for(std::string source) const {
  CompileJob job{std::move(source), setup_.include_folders, setup_.flags, setup_.environment};
  job.include_folders.insert(job.include_folders.begin(), data_folder() / "workloads/compat");
  // With TUNE_BASE, CUB's benchmarks would ignore a tuning that the flags ask for.
  if (std::ranges::none_of(job.flags, sets_tuning)) job.flags.emplace_back("-DTUNE_BASE=1");
  if (compiler_.toolchain().backend == BackendKind::cuda)
    job.flags.insert(job.flags.begin(), "-forward-unknown-to-host-compiler");
  return job;
}

CompileJob SourceBuild::object_job(std::string source) const {
  CompileJob job = job_for(std::move(source));
  std::erase_if(job.flags, is_for_linker);
  job.is_object = true;
  return job;
}

CompileResult SourceBuild::compile_helper(const HelperLibrary& helper, const std::stop_token& stop) const {
  CompileJob job = object_job(include_line(helper.source));
  std::erase_if(job.flags, [](const std::string& flag) { return flag.starts_with("-DTUNE_"); });
  CompileResult result = compiler_.compile(job, stop);
  if (!result.module.empty()) result.module = isolate_helper(result.module, compiler_.store(), stop);
  return result;
}

std::vector<std::string> SourceBuild::link_flags(bool has_helper) const {
  if (compiler_.toolchain().backend != BackendKind::cuda) return {};
  std::vector<std::string> flags{"-Xlinker", "--strip-all"};
  for (const char* call : {"Malloc", "MallocAsync", "Free", "FreeAsync", "MallocManaged", "MallocPitch",
                           "MallocFromPoolAsync", "MallocHost", "HostAlloc"})
    flags.insert(flags.end(), {"-Xlinker", std::string("--wrap=cuda") + call});
  const auto is_relocatable = [](const std::string& flag) {
    return flag.starts_with("-rdc") || flag.starts_with("--relocatable-device-code");
  };
  if (std::ranges::none_of(setup_.flags, is_relocatable)) flags.emplace_back("--no-device-link");
  if (has_helper) flags.emplace_back("-lcurand");
  return flags;
}

}  // namespace ks
