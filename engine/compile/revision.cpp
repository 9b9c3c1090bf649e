#include "engine/compile/revision.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <functional>

#include "engine/base/digest.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/compile/cache_store.h"
#include "engine/compile/git.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// The folder appears whole or not at all, however many processes ask for it at once.
fs::path cached_folder(const std::string& name, const std::function<void(const fs::path&)>& fill) {
  const fs::path folder = cache_folder() / "revisions" / name;
  if (!fs::exists(folder)) {
    fs::create_directories(folder.parent_path());
    const TemporaryFolder scratch(cache_folder() / "scratch");
    fs::create_directory(scratch / "new");
    fill(scratch / "new");
    std::error_code another_was_first;
    fs::rename(scratch / "new", folder, another_was_first);
  }
  mark_used(folder);
  return fs::canonical(folder);
}

fs::path cached_tree(const std::string& name, const std::function<void(const fs::path&)>& fill) {
  return cached_folder(name, [&](const fs::path& fresh) {
    fs::create_directory(fresh / "tree");
    fill(fresh / "tree");
    write_file(fresh / "exported", "");
  });
}

std::string snapshot_folder(const std::string& name) {
  return "snapshot-" + digest_of(name);
}

fs::path exported_commit(const fs::path& repository, const std::string& commit, const std::stop_token& stop) {
  const std::string patterns = git::sparse_patterns(repository);
  return cached_tree(patterns.empty() ? commit : commit + "-" + digest_of(patterns),
                     [&](const fs::path& tree) { git::export_commit(repository, commit, tree, stop); });
}

}  // namespace

Revision::Revision(fs::path repository, std::string commit, const fs::path& folder)
    : repository_(std::move(repository)),
      commit_(std::move(commit)),
      tree_(folder / "tree"),
      exported_at_(fs::last_write_time(folder / "exported")) {}

Revision::Revision(const fs::path& repository, const std::string& commit, const std::stop_token& stop)
    : Revision(repository, commit, exported_commit(repository, commit, stop)) {}

Revision Revision::of_snapshot(const std::string& name) {
  return {"/", name, cached_tree(snapshot_folder(name), [](const fs::path&) {
            throw Error(ErrorKind::bad_input,
                        "the cache no longer has the files of the attempt that is Ref; choose another");
          })};
}

bool Revision::has_snapshot(const std::string& name) {
  return fs::exists(cache_folder() / "revisions" / snapshot_folder(name));
}

void Revision::save_snapshot(const std::string& name, const std::map<std::string, std::string_view>& files) {
  const CacheStore not_pruned_meanwhile;
  cached_tree(snapshot_folder(name), [&](const fs::path& tree) {
    for (const auto& [path, content] : files) {
      const fs::path copy = tree / fs::path(path).relative_path();
      fs::create_directories(copy.parent_path());
      if (!(std::ofstream(copy, std::ios::binary) << content << std::flush))
        throw Error(ErrorKind::failed,
                    fmt::format("cannot write {}: {}", copy.string(), system_error_text()));
    }
  });
}

std::optional<fs::path> Revision::redirect(const fs::path& path) const {
  // A link in the repository may lead elsewhere in the revision, so the path as written goes first.
  for (const fs::path& spelling : {fs::absolute(path).lexically_normal(), fs::weakly_canonical(path)}) {
    const auto relative = relative_within(spelling, repository_);
    if (relative && fs::exists(tree_ / *relative)) return (tree_ / *relative).lexically_normal();
  }
  return std::nullopt;
}

std::vector<fs::path> Revision::additions_below(const fs::path& folder) const {
  std::vector<fs::path> additions;
  for (const auto& entry : fs::directory_iterator(repository_ / folder)) {
    const fs::path relative = folder / entry.path().filename();
    // Results and editors' files come and go, and each would make another overlay to compile anew.
    const std::string name = relative.filename();
    if (name.starts_with('.') || name.ends_with('~') || name.find(".kscope") != std::string::npos) continue;
    if (!fs::exists(fs::symlink_status(tree_ / relative))) {
      additions.push_back(relative);
    } else if (!entry.is_symlink() && entry.is_directory() && fs::is_directory(tree_ / relative)) {
      std::ranges::move(additions_below(relative), std::back_inserter(additions));
    }
  }
  std::ranges::sort(additions);
  return additions;
}

fs::path Revision::overlay(const std::vector<fs::path>& additions) const {
  std::string key = tree_.string() + "\n" + repository_.string();
  for (const fs::path& addition : additions) key += "\n" + addition.string();
  return cached_folder(digest_of(key), [&](const fs::path& fresh) {
    // Only the folders that lead to an addition are real ones.
    for (const fs::path& addition : additions) {
      fs::create_directories(fresh / addition.parent_path());
      fs::create_symlink(repository_ / addition, fresh / addition);
    }
    link_entries({}, fresh);
  });
}

void Revision::link_entries(const fs::path& folder, const fs::path& overlay) const {
  std::error_code new_folder;
  for (const auto& entry : fs::directory_iterator(tree_ / folder, new_folder)) {
    const fs::path relative = folder / entry.path().filename();
    if (fs::is_directory(fs::symlink_status(overlay / relative))) {
      link_entries(relative, overlay);
    } else {
      fs::create_symlink(entry.path(), overlay / relative);
    }
  }
}

void Revision::require_pristine(const fs::path& file) const {
  if (fs::last_write_time(file) <= exported_at_) return;
  throw Error(ErrorKind::bad_input,
              fmt::format("{} was edited, but is the cache's copy of commit {}. Move your edit to the work "
                          "tree, and delete {}",
                          file.string(), commit_, tree_.parent_path().string()));
}

}  // namespace ks
