#include "engine/jobs/stages/watched_files.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "engine/base/digest.h"
#include "engine/base/error.h"
#include "engine/base/files.h"

namespace ks {
namespace {

/// A file may go at any moment, and then has no digest.
InputFile look_at_if_there(InputFiles& disk, const std::string& path) {
  try {
    return disk.look_at(path);
  } catch (const std::runtime_error&) {
    return {};
  }
}

}  // namespace

WatchedFiles::Taken WatchedFiles::take(const std::string& path) {
  Taken taken{look_at_if_there(disk_, path).digest};
  constexpr std::uintmax_t most_bytes = 64U << 20U;
  try {
    if (!taken.digest.empty() && std::filesystem::file_size(path) <= most_bytes)
      taken.content = read_file(path);
  } catch (const std::runtime_error&) {
    taken.digest.clear();
  }
  return taken;
}

void WatchedFiles::add(const std::string& path, std::int64_t since_ns) {
  if (files_.contains(path)) return;
  Taken taken = take(path);
  files_[path] = look_at_if_there(disk_, path).has_changed_since(since_ns) ? Taken() : std::move(taken);
}

bool WatchedFiles::has_changed() {
  return std::ranges::any_of(files_, [&](const auto& file) {
    return look_at_if_there(disk_, file.first).digest != file.second.digest;
  });
}

std::string WatchedFiles::digests_now() {
  std::string digests;
  for (const auto& file : files_) digests += look_at_if_there(disk_, file.first).digest + ",";
  return digests;
}

std::vector<FileChange> WatchedFiles::take_changes() {
  // A file that a program keeps writing must not hold the watch up for ever.
  constexpr int most_waits = 40;
  std::string earlier = digests_now();
  for (int wait = 0; wait < most_waits; ++wait) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    const std::string now = digests_now();
    if (std::exchange(earlier, now) == now) break;
  }
  std::vector<FileChange> changes;
  for (auto& [path, taken] : files_) {
    if (look_at_if_there(disk_, path).digest == taken.digest) continue;
    const Taken before = std::exchange(taken, take(path));
    const bool is_binary =
        (before.content + taken.content).find('\0') != std::string::npos || taken.content.empty();
    changes.push_back(is_binary ? FileChange{.path = path, .is_binary = true}
                                : FileChange{path, before.content, taken.content});
  }
  return changes;
}

std::optional<std::string_view> WatchedFiles::content_of(const std::string& path,
                                                         const std::string& digest) const {
  const auto found = files_.find(path);
  if (found == files_.end() || digest_of(found->second.content) != digest) return std::nullopt;
  return found->second.content;
}

}  // namespace ks
