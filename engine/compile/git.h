// Questions to git. None of them changes a repository, its index or its work tree.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace ks::git {

/// The top of the work tree that holds the folder. Empty too where git is not installed.
std::optional<std::filesystem::path> repository_of(const std::filesystem::path& folder);
std::optional<std::string> commit_of(const std::filesystem::path& repository, const std::string& revision);
/// Whether any tracked file differs from HEAD.
bool is_edited(const std::filesystem::path& repository);

/// A patch for each of these files that differs from the commit or is untracked, unless git ignores it.
/// Paths are relative to the repository.
std::map<std::string, std::string> patches(const std::filesystem::path& repository, const std::string& commit,
                                           const std::vector<std::string>& files);

struct Commit {
  std::string id;
  std::vector<std::string> parents;
  std::string subject;
  /// Against its only parent. Empty for a merge.
  std::vector<std::string> changed_files;
};

bool is_ancestor(const std::filesystem::path& repository, const std::string& commit, const std::string& of);
/// Takes arguments for `git log`, such as a range. Parents come before their children.
std::vector<Commit> log(const std::filesystem::path& repository, const std::vector<std::string>& arguments,
                        const std::stop_token& stop);

/// What a sparse checkout holds. Empty for a full one.
std::string sparse_patterns(const std::filesystem::path& repository);

/// Writes those of the commit's files that a checkout would have into an empty folder, with those of its
/// submodules that the repository holds.
void export_commit(const std::filesystem::path& repository, const std::string& commit,
                   const std::filesystem::path& folder, const std::stop_token& stop);

}  // namespace ks::git
