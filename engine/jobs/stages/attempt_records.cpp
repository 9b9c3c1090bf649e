#include "engine/jobs/stages/attempt_records.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/analysis/stages/source_diff.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/compile/revision.h"

namespace ks {

namespace fs = std::filesystem;

Build attempt_record(std::int64_t number, const std::vector<FileChange>& changes) {
  const std::string name = number == 0 ? "start" : fmt::format("attempt-{}", number);
  Build record{.label = {name}, .name = name, .position = number};
  std::vector<std::string> titles;
  for (const FileChange& change : changes) {
    titles.push_back(fs::path(change.path).filename());
    if (change.is_binary) {
      record.diff += fmt::format("{} has changed, or is gone\n", change.path);
      continue;
    }
    const SourceDiff diff = diff_sources(change.path, change.before, change.after);
    titles.back() += fmt::format(" +{} −{}", diff.added, diff.removed);
    record.diff += diff.text;
  }
  record.title = list_in_words(titles, 2);
  constexpr std::size_t longest_diff = 1U << 18U;
  record.diff = elide(record.diff, longest_diff);
  return record;
}

std::vector<std::string> files_read_by(const Build& build) {
  std::vector<std::string> files;
  for (const auto& entry : build.inputs) {
    if (entry.first.starts_with('/')) files.push_back(entry.first);
  }
  return files;
}

std::vector<std::string> files_named_in(std::string_view message) {
  static const std::set<fs::path> sources{".h",   ".hpp", ".hh",  ".cuh", ".inl",
                                          ".inc", ".cu",  ".hip", ".cpp", ".py"};
  std::set<fs::path> folders;
  std::error_code absent;
  for (auto start = message.find('/'); start != std::string_view::npos;) {
    const auto end = message.find_first_of(":(\"\n", start);
    const std::string_view path = message.substr(start, end - start);
    for (const fs::path spelling : {path, path.substr(0, path.find(' '))}) {
      if (fs::is_regular_file(spelling, absent))
        folders.insert(fs::canonical(spelling, absent).parent_path());
    }
    start = message.find('/', end);
  }
  std::vector<std::string> files;
  for (const fs::path& folder : folders) {
    if (relative_within(folder, fs::weakly_canonical(cache_folder()))) continue;
    for (const auto& entry : fs::directory_iterator(folder, absent)) {
      if (sources.contains(entry.path().extension())) files.push_back(entry.path());
    }
  }
  return files;
}

bool save_attempt(const Build& attempt, const WatchedFiles& files) {
  std::map<std::string, std::string_view> contents;
  for (const std::string& path : files_read_by(attempt)) {
    const auto content = files.content_of(path, attempt.inputs.at(path));
    if (!content) return false;
    contents[path] = *content;
  }
  if (contents.empty()) return false;
  Revision::save_snapshot(attempt.digest(), contents);
  return true;
}

BuildSpec saved_attempt(const Build& attempt, BuildSpec spec) {
  spec.label = attempt.label;
  spec.snapshot = attempt.digest();
  return spec;
}

Build seal_of_saved(const Build& attempt) {
  Build seal{attempt.label};
  for (const auto& entry : attempt.inputs) {
    // These two are about the files as they are now.
    if (!entry.first.starts_with('/') && !entry.first.starts_with("the workload ")) seal.inputs.insert(entry);
  }
  return seal;
}

}  // namespace ks
