#include "engine/compile/module_cache.h"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <utility>

#include "engine/base/digest.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/process.h"
#include "engine/base/shell_words.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/compile/compiler_inputs.h"
#include "engine/compile/flag_paths.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// Keeps all else private, or builds that are loaded side by side would share their inline variables.
/// Those after the first are the tracer's and its exit hook's.
constexpr std::string_view exported_symbols =
    "{ global: ks_*; InitializeInjection*; _exit; _Exit; kernelscope_before_exit; local: *; };\n";

/// A killed compile leaves its folder behind.
void remove_stale_scratch(const fs::path& folder) {
  const auto limit = fs::file_time_type::clock::now() - std::chrono::hours(24);
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.last_write_time(ignored) < limit) fs::remove_all(entry, ignored);
  }
}

}  // namespace

ModuleCache::ModuleCache(Toolchain toolchain) : toolchain_(std::move(toolchain)), folder_(cache_folder()) {
  for (const char* name : {"modules", "scratch", "links"}) {
    std::error_code error;
    if (fs::create_directories(folder_ / name, error); error) {
      throw Error(ErrorKind::unavailable,
                  fmt::format("cannot use the cache folder {}: {}. Set KERNELSCOPE_CACHE to another",
                              folder_.string(), error.message()));
    }
  }
  remove_stale_scratch(folder_ / "scratch");
}

CompileResult ModuleCache::compile(const CompileJob& job, const std::stop_token& stop) {
  Recipe recipe{job, toolchain_.flags};
  for (const fs::path& folder : job.include_folders)
    recipe.flags.push_back("-I" + plain_alias(folder).string());
  recipe.flags.insert(recipe.flags.end(), job.flags.begin(), job.flags.end());
  if (job.is_object) recipe.flags.emplace_back("-c");
  std::string everything = join(
      {toolchain_.identity, std::string(exported_symbols), join_shell_words(recipe.flags), job.source}, "\n");
  for (const auto* variables : {&std::as_const(toolchain_).environment, &job.environment}) {
    for (const auto& [name, value] : *variables) everything += fmt::format("\n{}={}", name, value);
  }
  recipe.key = digest_of(everything);

  if (auto cached = find(recipe)) return std::move(*cached);
  for (int attempt = 0; attempt < 3; ++attempt) {
    if (auto compiled = run_compiler(recipe, stop)) return std::move(*compiled);
  }
  throw Error(ErrorKind::failed, "the files that the compiler reads keep changing while it runs");
}

std::optional<CompileResult> ModuleCache::find(const Recipe& recipe) {
  const fs::path input_list = folder_ / "modules" / (recipe.key + ".inputs");
  if (!fs::exists(input_list)) return std::nullopt;
  const std::string text = read_file(input_list);
  const auto lines = split(text, '\n');
  const std::vector<std::string> paths(lines.begin(), lines.end());
  auto inputs = look_at(paths);
  const fs::path entry = entry_path(recipe, paths, inputs);
  if (!fs::exists(entry)) return std::nullopt;
  const std::string digest = read_file(entry);
  fs::path module = folder_ / "modules" / (digest + (recipe.job.is_object ? ".o" : ".so"));
  std::error_code absent;
  if (!fs::exists(module, absent) || digest_of(read_file(module)) != digest) return std::nullopt;
  return CompileResult{std::move(module), std::move(inputs)};
}

std::optional<CompileResult> ModuleCache::run_compiler(const Recipe& recipe, const std::stop_token& stop) {
  const Stopwatch stopwatch;
  const std::int64_t started_ns = wall_clock_ns();
  const TemporaryFolder scratch(plain_alias(folder_ / "scratch"));
  const bool is_gpu_code = recipe.job.has_device_code && toolchain_.backend != BackendKind::host;
  const fs::path source = scratch / (is_gpu_code ? "module.cu" : "module.cpp");
  write_file(source, recipe.job.source);
  write_file(scratch / "exports", exported_symbols);
  Invocation command{
      {"nice", toolchain_.compiler, source, "-o", scratch / "module.so", "-MD", "-MF", scratch / "module.d",
       "-Xlinker", "--trace", "-Xlinker", "--version-script=" + (scratch / "exports").string()},
      recipe.job.environment};
  command.environment["TMPDIR"] = scratch.path();
  command.words.emplace_back(toolchain_.backend == BackendKind::cuda ? "-Xcompiler=-H" : "-H");
  command.words.insert(command.words.end(), recipe.flags.begin(), recipe.flags.end());
  auto [status, output] = run_to_end(command, stop);
  auto paths = take_traced_files(output, scratch.path());
  if (!status.succeeded())
    return CompileResult{
        {}, {}, output.empty() ? "the compiler " + status.text() : output, stopwatch.seconds()};

  std::ranges::move(dependencies_in(read_file(scratch / "module.d")), std::back_inserter(paths));
  std::ranges::copy(paths_in(recipe.job.flags), std::back_inserter(paths));
  std::erase_if(paths, [&](const std::string& path) {
    return path.find(scratch.path().filename()) != std::string::npos || fs::is_directory(path);
  });
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  auto inputs = look_at(paths);
  if (std::ranges::any_of(inputs, [&](const InputFile& file) { return file.has_changed_since(started_ns); }))
    return std::nullopt;

  const std::string digest = digest_of(read_file(scratch / "module.so"));
  fs::path module = folder_ / "modules" / (digest + (recipe.job.is_object ? ".o" : ".so"));
  fs::rename(scratch / "module.so", module);
  // A file that cannot be found again would vouch for any module.
  if (std::ranges::none_of(inputs, [](const InputFile& file) { return file.digest.empty(); })) {
    write_file(entry_path(recipe, paths, inputs), digest);
    write_file(folder_ / "modules" / (recipe.key + ".inputs"), join(paths, "\n"));
  }
  return CompileResult{std::move(module), std::move(inputs), output, stopwatch.seconds()};
}

std::vector<InputFile> ModuleCache::look_at(const std::vector<std::string>& paths) {
  std::vector<InputFile> inputs;
  inputs.reserve(paths.size());
  for (const std::string& path : paths) inputs.push_back(files_.look_at(path));
  return inputs;
}

fs::path ModuleCache::entry_path(const Recipe& recipe, std::vector<std::string> paths,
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
  return folder_ / "modules" / (digest_of(everything + shadowing_files(searched, paths)) + ".entry");
}

/// nvcc and hipcc pass their arguments through a shell, and nvcc splits them at commas.
fs::path ModuleCache::plain_alias(const fs::path& folder) const {
  if (is_plain_shell_word(folder.string()) && folder.string().find(',') == std::string::npos) return folder;
  fs::path link = folder_ / "links" / digest_of(folder.string());
  std::error_code exists_already;
  fs::create_directory_symlink(folder, link, exists_already);
  return link;
}

unsigned compile_job_limit() {
  cpu_set_t allowed;
  const long cores = ::sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  constexpr long bytes_per_compiler = 700L << 20U;
  const long by_memory = ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE) / bytes_per_compiler;
  return static_cast<unsigned>(std::clamp(std::min(cores - 1, by_memory), 1L, 64L));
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
