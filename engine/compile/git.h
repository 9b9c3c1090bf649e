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

/// Writes the commit's files into an empty folder, with those of its submodules that the repository holds.
void export_commit(const std::filesystem::path& repository, const std::string& commit,
                   const std::filesystem::path& folder, const std::stop_token& stop);

}  // namespace ks::git
