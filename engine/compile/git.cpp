#include "engine/compile/git.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/digest.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/process.h"
#include "engine/base/text.h"

namespace ks::git {
namespace {

namespace fs = std::filesystem;

/// A git hook inherits variables that would point every command at the hook's own repository.
CapturedOutput run(const fs::path& folder, const std::vector<std::string>& words, const fs::path& index = {},
                   const std::stop_token& stop = {}) {
  Invocation command{{"env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE"}};
  if (!index.empty()) command.words.push_back("GIT_INDEX_FILE=" + index.string());
  command.words.insert(
      command.words.end(),
      {"git", "--no-optional-locks", "--literal-pathspecs", "-C", folder, "-c", "index.sparse=false", "-c",
       "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null", "-c", "core.splitIndex=false", "-c",
       "core.safecrlf=false", "-c", "diff.autoRefreshIndex=false"});
  command.words.insert(command.words.end(), words.begin(), words.end());
  return run_to_end(command, stop);
}

std::optional<std::string> last_line(const fs::path& folder, const std::vector<std::string>& words) {
  const auto [status, output] = run(folder, words);
  if (!status.succeeded()) return std::nullopt;
  return std::string(split(trim(output), '\n').back());
}

/// Those of `files` that the command prints, by themselves or after a tab.
std::vector<std::string> listed_files(const fs::path& repository, std::vector<std::string> words,
                                      const std::vector<std::string>& files) {
  words.emplace_back("--");
  words.insert(words.end(), files.begin(), files.end());
  const std::string output = run(repository, words).output;
  std::vector<std::string> listed;
  for (const auto entry : split(output, '\0')) {
    const auto file = std::ranges::find_if(
        files, [&](const std::string& name) { return entry == name || entry.ends_with("\t" + name); });
    if (file != files.end()) listed.push_back(*file);
  }
  return listed;
}

}  // namespace

std::optional<fs::path> repository_of(const fs::path& folder) {
  return last_line(folder, {"rev-parse", "--show-toplevel"});
}

std::optional<std::string> commit_of(const fs::path& repository, const std::string& revision) {
  return last_line(repository,
                   {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
}

bool is_edited(const fs::path& repository) {
  return !run(repository, {"status", "--porcelain", "--untracked-files=no"}).output.empty();
}

std::map<std::string, std::string> patches(const fs::path& repository, const std::string& commit,
                                           const std::vector<std::string>& files) {
  std::map<std::string, std::string> found;
  if (files.empty()) return found;
  // A whole untracked library would swell the results.
  std::size_t bytes_left = 1U << 20U;
  const auto add = [&](const std::string& file, std::vector<std::string> words) {
    words.insert(words.begin(), {"diff", "--no-ext-diff", "--no-textconv", "--no-color"});
    std::string patch = run(repository, words).output;
    if (patch.empty()) return;
    if (patch.size() > bytes_left) patch = fmt::format("A patch too long to keep: {}\n", digest_of(patch));
    bytes_left -= std::min(bytes_left, patch.size());
    found[file] = std::move(patch);
  };
  // Unlike --name-only, this leaves out files that only have a new date, as all do in a copied checkout.
  for (const auto& file :
       listed_files(repository, {"diff", "--numstat", "--no-renames", "-z", commit}, files))
    add(file, {commit, "--", file});
  for (const auto& file :
       listed_files(repository, {"ls-files", "--others", "--exclude-standard", "-z"}, files))
    add(file, {"--no-index", "--", "/dev/null", file});
  return found;
}

bool is_ancestor(const fs::path& repository, const std::string& commit, const std::string& of) {
  return run(repository, {"merge-base", "--is-ancestor", commit, of}).status.succeeded();
}

std::vector<Commit> log(const fs::path& repository, const std::vector<std::string>& arguments,
                        const std::stop_token& stop) {
  std::vector<std::string> words{"log",
                                 "--topo-order",
                                 "--reverse",
                                 "--no-show-signature",
                                 "--no-renames",
                                 "--no-relative",
                                 "--ignore-submodules=none",
                                 "--name-only",
                                 "-z",
                                 "--format=%x01%H %P%x00%s"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.emplace_back("--");
  const auto [status, output] = run(repository, words, {}, stop);
  if (!status.succeeded())
    throw Error(ErrorKind::failed, fmt::format("cannot read the history: {}", trim(output)));
  std::vector<Commit> commits;
  const auto fields = split(output, '\0');
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (const auto mark = fields[i].find('\x01'); mark != std::string_view::npos && i + 1 < fields.size()) {
      const auto ids = split_words(fields[i].substr(mark + 1));
      commits.push_back({std::string(ids.at(0)), {ids.begin() + 1, ids.end()}, std::string(fields[++i])});
    } else if (!commits.empty() && !trim(fields[i]).empty()) {
      commits.back().changed_files.emplace_back(trim(fields[i]));
    }
  }
  return commits;
}

std::string sparse_patterns(const fs::path& repository) {
  if (last_line(repository, {"config", "--bool", "core.sparseCheckout"}) != "true") return {};
  return run(repository, {"sparse-checkout", "list"}).output;
}

void export_commit(const fs::path& repository, const std::string& commit, const fs::path& folder,
                   const std::stop_token& stop) {
  const TemporaryFolder scratch;
  const auto require = [&](const std::vector<std::string>& words) {
    auto [status, output] = run(repository, words, scratch / "index", stop);
    if (status.succeeded()) return output;
    throw Error(ErrorKind::failed, fmt::format("cannot read commit {}: {}", commit, trim(output)));
  };
  // Unlike checkout-index, this fetches all that a partial clone lacks at once.
  require(
      {"--work-tree=" + folder.string(), "read-tree", "--reset", "-u", "--no-recurse-submodules", commit});

  // Each entry is "MODE OBJECT STAGE\tPATH", and a submodule's object is its commit.
  const std::string entries = require({"ls-files", "--stage", "-z"});
  for (const auto entry : split(entries, '\0')) {
    if (!entry.starts_with("160000 ")) continue;
    const std::string pinned(split(entry, ' ').at(1));
    const fs::path path = entry.substr(entry.find('\t') + 1);
    if (fs::exists(repository / path / ".git") && commit_of(repository / path, pinned))
      export_commit(repository / path, pinned, folder / path, stop);
  }
}

}  // namespace ks::git
