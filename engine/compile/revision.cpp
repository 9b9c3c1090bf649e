#include "engine/compile/revision.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "engine/base/digest.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/compile/git.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// The folder appears whole or not at all, however many processes ask for it at once.
fs::path cached_folder(const std::string& name, const std::function<void(const fs::path&)>& fill) {
  const fs::path folder = cache_folder() / "revisions" / name;
  if (!fs::exists(folder)) {
    fs::create_directories(folder.parent_path());
    const TemporaryFolder scratch(folder.parent_path());
    fs::create_directory(scratch / "new");
    fill(scratch / "new");
    std::error_code another_was_first;
    fs::rename(scratch / "new", folder, another_was_first);
  }
  return fs::canonical(folder);
}

}  // namespace

Revision::Revision(fs::path repository, std::string commit, const std::stop_token& stop)
    : repository_(std::move(repository)), commit_(std::move(commit)) {
  const fs::path folder = cached_folder(commit_, [&](const fs::path& fresh) {
    fs::create_directory(fresh / "tree");
    git::export_commit(repository_, commit_, fresh / "tree", stop);
    write_file(fresh / "exported", "");
  });
  tree_ = folder / "tree";
  exported_at_ = fs::last_write_time(folder / "exported");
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
