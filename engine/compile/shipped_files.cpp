#include "engine/compile/shipped_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/base/digest.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/catalog/cccl_layout.h"
#include "engine/catalog/include_lines.h"
#include "engine/catalog/python_imports.h"
#include "engine/compile/flag_paths.h"
#include "engine/compile/git.h"
#include "engine/compile/header_folders.h"
#include "engine/compile/project_flags.h"
#include "engine/protocol/wire.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

constexpr const char* shipped_commands_name = "compile_commands.json";

/// The other machine has a toolkit and a system of its own.
bool is_installed_folder(const fs::path& path) {
  std::error_code absent;
  return relative_within(path, "/usr/include") || relative_within(path, "/usr/local/include") ||
         fs::exists(path / "cuda_runtime.h", absent) || fs::exists(path / "nvbench/nvbench.cuh", absent);
}

class HeaderCollector {
 public:
  explicit HeaderCollector(std::map<std::string, std::string>& files) : files_(files) {}

  void add(const fs::path& file, const std::vector<fs::path>& folders) {
    if (std::error_code absent; !fs::is_regular_file(file, absent) || files_.contains(file)) return;
    const std::string& text = files_[file] = read_file(file);
    bytes_ += text.size();
    if (bytes_ > protocol::max_line_bytes / 4 * 3) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("with {}, the files are too large to send behind --via; run KernelScope on "
                              "that machine",
                              file.string()));
    }
    if (const auto helper = cccl_helper_source(file)) add(*helper, folders);
    for (const auto& [name, is_quoted] : include_lines_in(text)) {
      if (is_quoted) add((file.parent_path() / name).lexically_normal(), folders);
      if (!searched_.insert(name).second) continue;
      for (const fs::path& folder : folders) add_from(folder, name, folders);
    }
  }

  /// For another source, whose folders may differ.
  void forget_searches() { searched_.clear(); }

 private:
  /// Libraries also include by macro, so <thrust/sort.h> brings all of thrust/. Otherwise the toolkit's copy
  /// would fill the gaps without a word.
  void add_from(const fs::path& folder, const fs::path& name, const std::vector<fs::path>& folders) {
    static const std::set<fs::path> extensions{"",     ".h",   ".hh",  ".hpp", ".hxx",
                                               ".cuh", ".inl", ".ipp", ".inc"};
    std::error_code absent;
    if (!fs::is_regular_file(folder / name, absent)) return;
    add((folder / name).lexically_normal(), folders);
    const fs::path library = folder / *name.begin();
    if (!name.has_parent_path() || name.string().starts_with('.') || name.is_absolute() ||
        !libraries_.insert(library).second)
      return;
    for (const auto& entry : fs::recursive_directory_iterator(library, absent)) {
      const bool is_header = extensions.contains(entry.path().extension()) && entry.is_regular_file(absent) &&
                             !entry.path().filename().string().starts_with('.');
      if (is_header && read_file(entry).find('\0') == std::string::npos) add(entry, folders);
    }
  }

  std::map<std::string, std::string>& files_;
  std::set<std::string> searched_;
  std::set<fs::path> libraries_;
  std::size_t bytes_ = 0;
};

/// The copy keeps the layout, so paths that are relative to the source hold there too.
nlohmann::json pack_source(const fs::path& source, BackendKind backend, HeaderCollector& collector) {
  auto flags = project_flags(source, backend);
  if (const auto repository = git::repository_of(source.parent_path())) {
    for (const fs::path& folder : header_folders(*repository)) flags.push_back("-I" + folder.string());
  }
  std::vector<fs::path> paths = cccl_include_folders(source);
  SortedFlags relative = sort_flags(flags, [&](const fs::path& path) {
    if (is_installed_folder(path)) return path;
    return paths.emplace_back(path.lexically_normal()).lexically_relative(source.parent_path());
  });
  collector.forget_searches();
  collector.add(source, paths);
  for (const fs::path& path : paths) collector.add(path, paths);
  relative.others.insert(relative.others.begin(), "c++");
  for (const fs::path& folder : relative.include_folders) relative.others.push_back("-I" + folder.string());
  return {{"directory", "."}, {"file", source.filename()}, {"arguments", relative.others}};
}

bool is_here(const std::string& path, const std::string& text) {
  std::error_code absent;
  return fs::is_regular_file(path, absent) && read_file(path) == text;
}

}  // namespace

void pack_project_files(protocol::Open& settings) {
  HeaderCollector collector(settings.project_files);
  std::map<fs::path, nlohmann::json> commands;
  for (const WorkloadSource& source : settings.workloads) {
    const fs::path path = source.path;
    if (source.kind == WorkloadKind::nvbench)
      commands[path.parent_path()].push_back(pack_source(path, settings.backend, collector));
    if (source.kind != WorkloadKind::python) continue;
    for (const fs::path& file : python_files_of(path)) collector.add(file, {});
  }
  for (const auto& [folder, list] : commands)
    settings.project_files[folder / shipped_commands_name] = list.dump();
}

protocol::Open unpack_project_files(protocol::Open settings) {
  const auto files = std::exchange(settings.project_files, {});
  const auto stranger = std::ranges::find_if(files, [](const auto& file) {
    return fs::path(file.first).filename() != shipped_commands_name && !is_here(file.first, file.second);
  });
  if (stranger == files.end()) return settings;
  for (const BuildSpec& build : settings.builds) {
    if (!build.revision) continue;
    throw Error(ErrorKind::bad_input,
                fmt::format("git:{} needs {} on the machine that measures, with the content that it has here",
                            *build.revision, stranger->first));
  }
  std::string digests;
  for (const auto& [path, text] : files) digests += path + digest_of(text);
  const fs::path root = cache_folder() / "sources" / digest_of(digests);
  const auto copy_of = [&](const fs::path& path) { return root / path.lexically_normal().relative_path(); };
  for (const auto& [path, text] : files) {
    fs::create_directories(copy_of(path).parent_path());
    if (!is_here(copy_of(path), text)) write_file(copy_of(path), text);
  }
  for (WorkloadSource& source : settings.workloads) {
    if (files.contains(source.path)) source.path = copy_of(source.path);
  }
  return settings;
}

}  // namespace ks
