#include "engine/compile/module_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "engine/base/digest.h"
#include "engine/base/environment.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/process.h"
#include "engine/base/shell_words.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/compile/compiler_inputs.h"
#include "engine/compile/flag_paths.h"
#include "engine/compile/nvcc_steps.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// Keeps all else private, or builds that are loaded side by side would share their inline variables.
/// Those after the first are the tracer's and its exit hook's.
constexpr std::string_view exported_symbols =
    "{ global: ks_*; InitializeInjection*; _exit; _Exit; kernelscope_before_exit; local: *; };\n";

void sort_and_drop_repeats(std::vector<std::string>& paths) {
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
}

bool wants_plain_nvcc() {
  return environment_value("KERNELSCOPE_PLAIN_NVCC").has_value();
}

}  // namespace

CompileResult ModuleCache::compile(const CompileJob& job, const std::stop_token& stop) {
  Recipe recipe{job, toolchain_.flags};
  for (const fs::path& folder : job.include_folders)
    recipe.flags.push_back("-I" + store_.plain_alias(folder).string());
  recipe.flags.insert(recipe.flags.end(), job.flags.begin(), job.flags.end());
  if (job.is_object) recipe.flags.emplace_back("-c");
  std::string everything = join(
      {toolchain_.identity, std::string(exported_symbols), join_shell_words(recipe.flags), job.source}, "\n");
  for (const auto* variables : {&std::as_const(toolchain_).environment, &job.environment}) {
    for (const auto& [name, value] : *variables) everything += fmt::format("\n{}={}", name, value);
  }
  recipe.key = digest_of(everything + (wants_plain_nvcc() ? "\nplain" : ""));

  if (auto cached = find(recipe)) return {cached->module, std::move(cached->inputs)};
  for (int attempt = 0; attempt < 3; ++attempt) {
    if (auto compiled = run_compiler(recipe, stop)) return std::move(*compiled);
  }
  throw Error(ErrorKind::failed, "the files that the compiler reads keep changing while it runs");
}

std::optional<ModuleCache::Compilation> ModuleCache::find(const Recipe& recipe) {
  const auto text = store_.find_text(recipe.key + ".inputs");
  if (!text) return std::nullopt;
  const auto lines = split(*text, '\n');
  std::vector<std::string> paths(lines.begin(), lines.end());
  std::erase(paths, "");
  auto inputs = look_at(paths);
  const auto module = store_.find_file(entry_key(recipe, paths, inputs));
  if (!module) return std::nullopt;
  return Compilation{{}, std::move(paths), *module, std::move(inputs)};
}

std::optional<CompileResult> ModuleCache::run_compiler(const Recipe& recipe, const std::stop_token& stop) {
  const Stopwatch stopwatch;
  const TemporaryFolder scratch(store_.scratch_folder());
  const bool is_gpu_code = recipe.job.has_device_code && toolchain_.backend != BackendKind::host;
  const fs::path source = store_.source_file(recipe.job.source, is_gpu_code ? "module.cu" : "module.cpp");
  write_file(scratch / "exports", exported_symbols);
  Invocation command{{"nice", toolchain_.compiler, source, "-o", scratch / "module.so", "-Xlinker", "--trace",
                      "-Xlinker", "--version-script=" + (scratch / "exports").string()},
                     recipe.job.environment};
  command.environment["TMPDIR"] = scratch.path();
  command.words.emplace_back(toolchain_.backend == BackendKind::cuda ? "-Xcompiler=-H" : "-H");
  command.words.insert(command.words.end(), recipe.flags.begin(), recipe.flags.end());

  const std::int64_t started_ns = wall_clock_ns();
  std::optional<Compilation> compiled;
  if (is_gpu_code && toolchain_.backend == BackendKind::cuda && !wants_plain_nvcc())
    compiled = compile_in_steps(recipe, command, scratch.path(), started_ns, stop);
  if (!compiled) {
    command.words.insert(command.words.end(), {"-MD", "-MF", scratch / "module.d"});
    const CapturedOutput captured = run_to_end(command, stop);
    const std::string rule = captured.status.succeeded() ? read_file(scratch / "module.d") : "";
    compiled = collect(recipe, captured, dependencies_in(rule), scratch.path());
  }
  const auto& [status, output] = compiled->captured;
  if (!status.succeeded())
    return CompileResult{
        {}, {}, output.empty() ? "the compiler " + status.text() : output, stopwatch.seconds()};
  std::erase(compiled->paths, source.string());
  if (!remember(recipe, *compiled, started_ns)) return std::nullopt;
  return CompileResult{compiled->module, std::move(compiled->inputs), output, stopwatch.seconds()};
}

std::optional<ModuleCache::Compilation> ModuleCache::compile_in_steps(const Recipe& recipe,
                                                                      const Invocation& command,
                                                                      const fs::path& scratch,
                                                                      std::int64_t started_ns,
                                                                      const std::stop_token& stop) {
  const auto steps = NvccSteps::plan(command, scratch, toolchain_.identity, stop);
  if (!steps) return std::nullopt;
  CapturedOutput preprocessed = steps->preprocess(stop);
  auto headers = take_traced_files(preprocessed.output, scratch);
  if (!preprocessed.status.succeeded()) return Compilation{preprocessed};
  std::ranges::move(steps->preprocessed_files(), std::back_inserter(headers));

  // From here on the tokens stand for the headers, so an edit that leaves them alone finds its module.
  const Recipe rest{recipe.job, recipe.flags, digest_of(recipe.key + steps->preprocessed_digest())};
  auto compiled = find(rest);
  if (!compiled) {
    const auto finished = steps->finish(store_, stop);
    if (!finished) return std::nullopt;
    compiled = collect(recipe, *finished, {}, scratch);
    if (finished->status.succeeded()) remember(rest, *compiled, started_ns);
  }
  compiled->paths.insert(compiled->paths.end(), headers.begin(), headers.end());
  sort_and_drop_repeats(compiled->paths);
  return compiled;
}

ModuleCache::Compilation ModuleCache::collect(const Recipe& recipe, CapturedOutput captured,
                                              std::vector<std::string> paths, const fs::path& scratch) const {
  std::ranges::move(take_traced_files(captured.output, scratch), std::back_inserter(paths));
  if (!captured.status.succeeded()) return {std::move(captured)};
  std::ranges::copy(paths_in(recipe.job.flags), std::back_inserter(paths));
  std::erase_if(paths, [&](const std::string& path) {
    return path.find(scratch.filename()) != std::string::npos || fs::is_directory(path);
  });
  sort_and_drop_repeats(paths);
  return {std::move(captured), std::move(paths),
          store_.keep_file(scratch / "module.so", recipe.job.is_object ? ".o" : ".so")};
}

bool ModuleCache::remember(const Recipe& recipe, Compilation& compiled, std::int64_t started_ns) {
  const auto& inputs = compiled.inputs = look_at(compiled.paths);
  if (std::ranges::any_of(inputs, [&](const InputFile& file) { return file.has_changed_since(started_ns); }))
    return false;
  // A file that cannot be found again would vouch for any module.
  if (std::ranges::none_of(inputs, [](const InputFile& file) { return file.digest.empty(); })) {
    store_.index_file(entry_key(recipe, compiled.paths, inputs), compiled.module);
    store_.keep_text(recipe.key + ".inputs", join(compiled.paths, "\n"));
  }
  return true;
}

std::vector<InputFile> ModuleCache::look_at(const std::vector<std::string>& paths) {
  std::vector<InputFile> inputs;
  inputs.reserve(paths.size());
  for (const std::string& path : paths) inputs.push_back(files_.look_at(path));
  return inputs;
}

std::string ModuleCache::entry_key(const Recipe& recipe, std::vector<std::string> paths,
                                   const std::vector<InputFile>& inputs) const {
  std::set<fs::path> searched(recipe.job.include_folders.begin(), recipe.job.include_folders.end());
  std::ranges::copy(paths_in(recipe.job.flags), std::inserter(searched, searched.end()));
  for (const auto* variables : {&toolchain_.environment, &recipe.job.environment}) {
    for (const auto& entry : *variables) {
      std::ranges::copy(split(entry.second, ':'), std::inserter(searched, searched.end()));
      for (const auto word : split_words(entry.second))
        std::ranges::copy(paths_in({std::string(word)}), std::inserter(searched, searched.end()));
    }
  }
  std::string everything = recipe.key;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const InputFile& file = inputs[i];
    everything += paths[i] + file.digest;
    // A quoted #include looks beside the file that holds it first.
    if (!toolchain_.is_system_file(file.path)) searched.insert(fs::path(paths[i]).parent_path());
    paths.insert(paths.end(), file.probed_names.begin(), file.probed_names.end());
  }
  return digest_of(everything + shadowing_files(searched, paths));
}

std::string include_line(const fs::path& file) {
  if (file.string().find_first_of("\"\n") != std::string::npos) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("{}: C++ cannot include a path with a double quote or a line break", file.string()));
  }
  return fmt::format("#include \"{}\"\n", file.string());
}

}  // namespace ks
