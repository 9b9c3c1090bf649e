// A copy in the cache of one commit, or of an attempt's files, which stands in for the work tree while a
// build compiles.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

class Revision {
 public:
  /// Copies the commit, unless the cache has it.
  Revision(const std::filesystem::path& repository, const std::string& commit, const std::stop_token& stop);
  /// Its repository is the whole file system. Throws an Error if the cache no longer has it.
  static Revision of_snapshot(const std::string& name);
  static bool has_snapshot(const std::string& name);
  /// Takes the content of each file by its absolute path.
  static void save_snapshot(const std::string& name, const std::map<std::string, std::string_view>& files);

  const std::filesystem::path& repository() const { return repository_; }
  const std::string& commit() const { return commit_; }
  const std::filesystem::path& tree() const { return tree_; }

  /// The revision's version of a path in the work tree. Empty for any other path, and where it has none.
  std::optional<std::filesystem::path> redirect(const std::filesystem::path& path) const;

  /// A tree of links to the revision's files, and to these files and folders of the work tree, which the
  /// revision lacks. A relative #include from one of those then finds the revision's headers.
  std::filesystem::path overlay(const std::vector<std::filesystem::path>& additions) const;
  /// What the work tree has in or below a folder, and the revision lacks. Relative to the repository.
  std::vector<std::filesystem::path> additions_below(const std::filesystem::path& folder) const;

  /// Throws if someone has edited this file of the copy, as a click on a compiler's message invites.
  void require_pristine(const std::filesystem::path& file) const;

 private:
  Revision(std::filesystem::path repository, std::string commit, const std::filesystem::path& folder);

  void link_entries(const std::filesystem::path& folder, const std::filesystem::path& overlay) const;

  std::filesystem::path repository_;
  std::string commit_;
  std::filesystem::path tree_;
  std::filesystem::file_time_type exported_at_;
};

}  // namespace ks
