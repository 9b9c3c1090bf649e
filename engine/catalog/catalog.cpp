#include "engine/catalog/catalog.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/text.h"
#include "engine/catalog/directives.h"
#include "engine/catalog/nvbench_source.h"
#include "engine/catalog/other_kinds.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

WorkloadSource read_workload(const fs::path& path) {
  constexpr std::uintmax_t max_source_bytes = 4U << 20U;
  if (fs::file_size(path) > max_source_bytes) {
    std::string head(4096, ' ');
    std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
    if (head.find('\0') != std::string::npos) refuse_other_kinds(path, head);
    throw Error(ErrorKind::bad_input,
                fmt::format("{}: a workload's source may be 4 MiB at most", path.string()));
  }
  WorkloadSource source{path.stem(), path, read_file(path)};
  if (auto nvbench = as_nvbench_source(path, source.text)) return std::move(*nvbench);
  if (path.extension() == ".py") source.kind = WorkloadKind::python;
  if (source.kind == WorkloadKind::module) refuse_other_kinds(path, source.text);
  source.backends = describe_workload(source).backends;
  return source;
}

}  // namespace

std::vector<WorkloadSource> builtin_workloads() {
  std::vector<WorkloadSource> workloads;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(builtin_workload_folder(), error)) {
    if (entry.path().extension() == ".cu") workloads.push_back({entry.path().stem()});
  }
  if (error) {
    throw Error(ErrorKind::unavailable, fmt::format("the installation is incomplete: {}: {}",
                                                    builtin_workload_folder().string(), error.message()));
  }
  std::ranges::sort(workloads, {}, &WorkloadSource::name);
  return workloads;
}

WorkloadSource find_workload(const std::string& name_or_path) {
  std::vector<std::string> names;
  for (WorkloadSource& workload : builtin_workloads()) {
    if (equals_ignoring_case(workload.name, name_or_path)) return std::move(workload);
    names.push_back(workload.name);
  }
  std::error_code unreadable;
  if (fs::is_regular_file(name_or_path, unreadable)) return read_workload(fs::canonical(name_or_path));
  throw Error(ErrorKind::bad_input,
              fmt::format("'{}' is neither a source file nor a built-in workload. Those are: {}",
                          name_or_path, join(names, ", ")));
}

std::vector<WorkloadSource> find_workloads_at(const std::string& name_or_path) {
  const auto is_named = [&](const WorkloadSource& one) {
    return equals_ignoring_case(one.name, name_or_path);
  };
  std::error_code unreadable;
  if (fs::is_directory(name_or_path, unreadable) && std::ranges::none_of(builtin_workloads(), is_named))
    return nvbench_sources_in(name_or_path);
  return {find_workload(name_or_path)};
}

fs::path builtin_source(const std::string& name) {
  const fs::path builtin = builtin_workload_folder() / (name + ".cu");
  if (fs::exists(builtin)) return fs::canonical(builtin.parent_path()) / builtin.filename();
  throw Error(ErrorKind::unavailable, fmt::format("the runner's installation lacks {}", builtin.string()));
}

WorkloadSpec describe_workload(const WorkloadSource& source) {
  const std::string file = source.is_builtin() ? builtin_source(source.name).string() : source.path;
  WorkloadSpec workload = read_directives(source.is_builtin() ? read_file(file) : source.text, file).workload;
  workload.name = source.name;
  workload.path = source.path;
  return workload;
}

}  // namespace ks
