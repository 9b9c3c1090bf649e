#include "engine/compile/side.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/process.h"
#include "engine/base/shell_words.h"
#include "engine/base/text.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// The folders to search in a CCCL or rocPRIM checkout, in an installed copy, or in any other tree.
std::vector<fs::path> header_folders(const fs::path& tree) {
  if (fs::is_directory(tree / "cub/cub")) return {tree / "cub", tree / "thrust", tree / "libcudacxx/include"};
  std::vector<fs::path> folders{tree};
  for (const char* relative :
       {"cccl", "include", "include/cccl", "rocprim/include", "projects/rocprim/rocprim/include"}) {
    if (fs::is_directory(tree / relative)) folders.push_back(tree / relative);
  }
  return folders;
}

bool holds_library(const fs::path& tree) {
  return std::ranges::any_of(header_folders(tree), [](const fs::path& folder) {
    return fs::exists(folder / "cub/version.cuh") || fs::exists(folder / "rocprim/rocprim.hpp");
  });
}

std::optional<std::string> ask_git(const fs::path& folder, std::vector<std::string> words) {
  words.insert(words.begin(), {"git", "-C", folder});
  const auto [status, output] = run_to_end({words});
  if (!status.succeeded()) return std::nullopt;
  return std::string(split(trim(output), '\n').back());
}

/// Reads the commit through an index of its own.
fs::path export_commit(const fs::path& repository, const std::string& commit, const std::stop_token& stop) {
  fs::path tree = cache_folder() / "git" / commit;
  if (fs::exists(tree)) return tree;
  fs::create_directories(tree.parent_path());
  const TemporaryFolder scratch(tree.parent_path());
  fs::create_directory(scratch / "tree");
  const auto git = [&](std::vector<std::string> words) {
    words.insert(words.begin(),
                 {"git", "-C", repository, "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"});
    const auto [status, output] = run_to_end({words, {{"GIT_INDEX_FILE", scratch / "index"}}}, stop);
    if (!status.succeeded())
      throw Error(ErrorKind::failed, fmt::format("cannot read commit {}: {}", commit, trim(output)));
  };
  git({"read-tree", commit});
  git({"checkout-index", "--all", "--prefix=" + (scratch / "tree/").string()});
  std::error_code another_was_first;
  fs::rename(scratch / "tree", tree, another_was_first);
  return tree;
}

/// Where a path of the repository lies in a copy of it, if it lies in the repository at all.
std::optional<fs::path> path_in_copy(const fs::path& path, const fs::path& repository, const fs::path& copy) {
  const fs::path relative = fs::weakly_canonical(path).lexically_relative(repository);
  if (relative.empty() || *relative.begin() == "..") return std::nullopt;
  return relative == "." ? copy : copy / relative;
}

/// Points the side's source and trees into the revision, and returns a name for it.
std::string move_to_revision(const std::string& revision, BuildSide& side, std::vector<fs::path>& trees,
                             const std::stop_token& stop) {
  const bool is_builtin =
      path_in_copy(side.source, fs::weakly_canonical(data_folder() / "workloads"), {}).has_value();
  std::vector<fs::path> places = trees;
  if (!is_builtin) places.push_back(side.source.parent_path());
  places.push_back(fs::current_path());
  std::optional<std::string> top;
  for (const fs::path& place : places) {
    if (!top) top = ask_git(place, {"rev-parse", "--show-toplevel"});
  }
  if (!top) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("git:{} needs a repository: run inside one, or name it with --cccl DIR", revision));
  }
  const fs::path repository = *top;
  fs::path copy = repository;
  std::string name = "the work tree";
  if (!revision.empty()) {
    const auto commit =
        ask_git(repository, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
    if (!commit) throw Error(ErrorKind::bad_input, fmt::format("{} has no revision '{}'", *top, revision));
    copy = export_commit(repository, *commit, stop);
    name = fmt::format("git:{} ({})", revision, commit->substr(0, 12));
  }
  for (fs::path& tree : trees) tree = path_in_copy(tree, repository, copy).value_or(tree);
  trees.push_back(copy);
  // A benchmark that is newer than the revision is used as it is, against that revision's headers.
  const auto source = path_in_copy(side.source, repository, copy);
  if (!is_builtin && source && fs::exists(*source)) side.source = *source;
  return name;
}

}  // namespace

BuildSide resolve_side(const std::vector<std::string>& parts, const fs::path& library, const fs::path& source,
                       const std::stop_token& stop) {
  BuildSide side{source};
  std::vector<fs::path> trees;
  std::vector<std::string> names;
  std::optional<std::string> revision;
  for (const std::string& part : parts) {
    if (part.starts_with("git:")) {
      revision = part.substr(4);
      continue;
    }
    if (part.starts_with("flags:")) {
      for (std::string& flag : split_shell_words(part.substr(6))) side.flags.push_back(std::move(flag));
    } else if (fs::is_directory(part)) {
      trees.push_back(fs::canonical(part));
    } else if (fs::is_regular_file(part)) {
      side.source = fs::canonical(part);
    } else {
      throw Error(
          ErrorKind::bad_input,
          fmt::format("'{}' does not exist. A side is a folder, a source file, git:REV or flags:-DNAME=1",
                      part));
    }
    if (part != "flags:") names.push_back(part);
  }
  if (!library.empty()) {
    // Otherwise the toolkit's own headers would be measured without a word.
    if (!holds_library(library)) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("{} holds neither CUB nor rocPRIM headers", library.string()));
    }
    trees.push_back(fs::canonical(library));
  }
  if (revision) names.insert(names.begin(), move_to_revision(*revision, side, trees, stop));
  for (const fs::path& tree : trees) {
    for (fs::path& folder : header_folders(tree)) side.include_folders.push_back(std::move(folder));
  }
  side.description = names.empty() ? "the default build" : join(names, " ");
  return side;
}

}  // namespace ks
