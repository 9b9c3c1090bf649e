// Turns a build that the user asked for into a source file, folders and flags for one workload.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/compile/revision.h"
#include "engine/model/build_spec.h"
#include "engine/model/workload.h"

namespace ks {

struct BuildSetup {
  std::filesystem::path source;
  /// In the order in which they are searched.
  std::vector<std::filesystem::path> include_folders;
  /// How many of those, from the first, belong to this build alone.
  std::size_t own_folder_count = 0;
  std::vector<std::string> flags;
  std::map<std::string, std::string> environment;

  std::optional<Revision> revision;
  /// The folder in the work tree of a benchmark that the revision lacks. Its new files may be read.
  std::filesystem::path new_benchmark_folder;
  /// The folders and files that set this build apart.
  std::vector<std::filesystem::path> named_paths;
  /// What the build is made from, before any file has been read.
  Build record;
};

/// What all builds of a run share.
struct CommonBuildOptions {
  BackendKind backend = BackendKind::host;
  std::string library;
  std::vector<std::string> include_folders;
};

class BuildResolver {
 public:
  explicit BuildResolver(CommonBuildOptions options) : options_(std::move(options)) {}

  /// The repository of git:REV is the one that holds the build's folder, or else the library, a user's source
  /// or the current folder. A commit that `sealed` knows for it is used, wherever REV points by now.
  BuildSetup resolve(const BuildSpec& spec, const WorkloadSource& workload, const Build& sealed,
                     const std::stop_token& stop);

 private:
  const std::optional<std::filesystem::path>& repository_of(const std::filesystem::path& folder);
  std::filesystem::path repository_for(const std::string& revision,
                                       const std::vector<std::filesystem::path>& places);
  void add_work_tree(const std::filesystem::path& folder, const Build& sealed, Build& record);

  CommonBuildOptions options_;
  std::map<std::filesystem::path, std::optional<std::filesystem::path>> repositories_;
};

}  // namespace ks
