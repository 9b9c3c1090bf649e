#include "engine/compile/module_cache.h"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/process.h"
#include "engine/base/shell_words.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/compile/digest.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// The prerequisites in a Makefile rule as compilers write it, less those in the scratch folder.
std::vector<std::string> included_headers(std::string_view rule, const fs::path& scratch) {
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < rule.size(); ++i) {
    const char next = i + 1 < rule.size() ? rule[i + 1] : '\0';
    if ((rule[i] == '\\' && (next == ' ' || next == '#')) || (rule[i] == '$' && next == '$')) {
      words.back() += rule[++i];
    } else if (rule[i] == ' ' || rule[i] == '\n' || (rule[i] == '\\' && next == '\n')) {
      words.emplace_back();
    } else {
      words.back() += rule[i];
    }
  }
  std::erase_if(words, [&](const std::string& word) {
    return word.empty() || word.ends_with(':') || word.starts_with(scratch.string());
  });
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

/// The folder's files whose names are the ends of these headers' paths. A new one may hide a header that the
/// compiler used to find further on, though no file that it read has changed.
std::string namesakes_in(const fs::path& folder, const std::vector<std::string>& headers) {
  std::set<std::string, std::less<>> entries;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) entries.insert(entry.path().filename());
  std::string names;
  for (std::string_view name : headers) {
    for (auto slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/')) {
      name.remove_prefix(slash + 1);
      if (entries.contains(name.substr(0, name.find('/'))) && fs::exists(folder / name, ignored))
        names += name;
    }
  }
  return names;
}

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
  std::vector<std::string> flags = toolchain_.flags;
  for (const fs::path& folder : job.include_folders) flags.push_back("-I" + plain_alias(folder).string());
  flags.insert(flags.end(), job.flags.begin(), job.flags.end());

  const std::string key = digest_of(join({toolchain_.identity, join_shell_words(flags), job.source}, "\n"));
  const fs::path header_list = folder_ / "modules" / (key + ".headers");
  if (fs::exists(header_list)) {
    const std::string text = read_file(header_list);
    const auto lines = split(text, '\n');
    if (auto module = module_path(key, job, {lines.begin(), lines.end()}); fs::exists(module))
      return {module};
  }

  const Stopwatch stopwatch;
  const TemporaryFolder scratch(folder_ / "scratch");
  const fs::path source =
      scratch / (job.has_device_code && toolchain_.backend != "host" ? "module.cu" : "module.cpp");
  write_file(source, job.source);
  const auto started = fs::last_write_time(source);
  Invocation command{
      {"nice", toolchain_.compiler, source, "-o", scratch / "module.so", "-MD", "-MF", scratch / "module.d"},
      {{"TMPDIR", scratch.path()}}};
  command.words.insert(command.words.end(), flags.begin(), flags.end());
  const auto [status, output] = run_to_end(command, stop);
  if (!status.succeeded()) {
    return {{}, output.empty() ? "the compiler " + status.text() : output, stopwatch.seconds()};
  }

  const auto headers = included_headers(read_file(scratch / "module.d"), scratch.path());
  // A header that was edited meanwhile, or cannot be found again, would vouch for the wrong module.
  const bool is_reusable = std::ranges::all_of(headers, [&](const std::string& header) {
    std::error_code error;
    const auto modified = fs::last_write_time(header, error);
    return !error && (modified <= started || modified > fs::file_time_type::clock::now());
  });
  const fs::path module = module_path(is_reusable ? key : scratch.path().string(), job, headers);
  fs::rename(scratch / "module.so", module);
  if (is_reusable) write_file(header_list, join(headers, "\n"));
  return {module, output, stopwatch.seconds()};
}

fs::path ModuleCache::module_path(const std::string& key, const CompileJob& job,
                                  const std::vector<std::string>& headers) {
  std::string everything = key;
  for (const std::string& header : headers) everything += file_digest(header);
  for (const fs::path& folder : job.include_folders) everything += namesakes_in(folder, headers);
  return folder_ / "modules" / (digest_of(everything) + ".so");
}

std::string ModuleCache::file_digest(const std::string& path) {
  std::error_code error;
  const auto modified = fs::last_write_time(path, error);
  if (error) return "missing";
  std::unique_lock table_lock(mutex_);
  KnownFile& known = known_files_[path];
  table_lock.unlock();
  // The back end, for which the device waits, must not queue behind the reading of other modules' headers.
  const std::scoped_lock file_lock(known.mutex);
  if (known.digest.empty() || known.modified != modified) {
    known.digest = digest_of(read_file(path));
    known.modified = modified;
  }
  return known.digest;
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
