#include "engine/catalog/nvbench_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/catalog/cccl_layout.h"
#include "engine/catalog/include_lines.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// What the text of a source, and of the headers beside it, says.
struct NvbenchSigns {
  std::size_t declarations = 0;
  std::size_t cpu_only_marks = 0;
  bool includes_nvbench = false;
  bool needs_nvcc = false;
  std::set<fs::path> seen;

  void read(const fs::path& path, const std::string& text) {
    for (const auto line : split(text, '\n')) {
      const auto code = line.substr(0, line.find("//"));
      const auto has = [&](const char* part) { return code.find(part) != std::string_view::npos; };
      declarations += has("NVBENCH_BENCH") ? 1 : 0;
      cpu_only_marks += has("set_is_cpu_only") ? 1 : 0;
      needs_nvcc = needs_nvcc || has("__global__") || has("__device__");
    }
    for (const auto& [name, is_quoted] : include_lines_in(text)) {
      includes_nvbench = includes_nvbench || name.starts_with("nvbench");
      for (const char* library : {"cuda", "cub/", "thrust/", "nvbench_helper"})
        needs_nvcc = needs_nvcc || name.starts_with(library);
      std::error_code absent;
      const fs::path header = fs::canonical(path.parent_path() / name, absent);
      if (is_quoted && fs::is_regular_file(header, absent) && seen.insert(header).second)
        read(header, read_file(header));
    }
  }

  std::vector<BackendKind> backends() const {
    if (cpu_only_marks == 0 || needs_nvcc) return {BackendKind::cuda};
    if (cpu_only_marks >= declarations) return {BackendKind::host};
    return {BackendKind::cuda, BackendKind::host};
  }
};

WorkloadSource source_with_signs(const fs::path& path, const std::string& text, const NvbenchSigns& signs) {
  // Projects repeat their files' names from folder to folder.
  return {cccl_target_name(path).value_or(path), path, text, WorkloadKind::nvbench, signs.backends()};
}

}  // namespace

std::optional<WorkloadSource> as_nvbench_source(const fs::path& path, const std::string& text) {
  static const std::set<fs::path> other_languages{".py", ".md", ".rst", ".txt", ".json"};
  // A program that was built with nvbench holds its words too.
  if (other_languages.contains(path.extension()) || text.find('\0') != std::string::npos) return std::nullopt;
  NvbenchSigns signs;
  signs.read(path, text);
  // The declarations may be in a header that only the compiler can find.
  if (signs.declarations == 0 && !signs.includes_nvbench) return std::nullopt;
  return source_with_signs(path, text, signs);
}

std::vector<WorkloadSource> nvbench_sources_in(const fs::path& folder) {
  static const std::set<fs::path> extensions{".cu", ".cpp", ".cxx", ".cc"};
  std::vector<WorkloadSource> sources;
  fs::recursive_directory_iterator entry(fs::canonical(folder),
                                         fs::directory_options::skip_permission_denied);
  for (; entry != fs::recursive_directory_iterator(); ++entry) {
    const fs::path& path = entry->path();
    std::error_code unreadable;
    // A build folder holds other projects' benchmarks, such as nvbench's own.
    if (path.filename().string().starts_with('.') || fs::exists(path / "CMakeCache.txt", unreadable))
      entry.disable_recursion_pending();
    if (!extensions.contains(path.extension()) || !entry->is_regular_file(unreadable)) continue;
    const std::string text = read_file(path);
    NvbenchSigns signs;
    signs.read(path, text);
    if (signs.declarations > 0) sources.push_back(source_with_signs(fs::canonical(path), text, signs));
  }
  if (sources.empty()) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{} is a folder with no nvbench source in it; name other workloads one by one",
                            folder.string()));
  }
  std::ranges::sort(sources, {}, &WorkloadSource::path);
  return sources;
}

std::string nvbench_benchmark_name(const WorkloadSource& source, const std::string& declared_name) {
  return source.name.starts_with('/') ? declared_name : source.name + "." + declared_name;
}

}  // namespace ks
