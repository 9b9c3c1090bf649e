#include "engine/compile/cache_store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <map>
#include <vector>

#include "engine/base/digest.h"
#include "engine/base/environment.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/shell_words.h"
#include "engine/base/text.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

struct CachedItem {
  fs::path path;
  fs::file_time_type used_at;
  std::uintmax_t bytes = 0;
};

/// A revision has thousands of files, so a folder keeps its size once that is known.
std::uintmax_t bytes_in(const fs::directory_entry& item, bool keeps_size) {
  constexpr std::uintmax_t block = 4096;
  std::error_code gone;
  if (!item.is_directory(gone)) return item.is_regular_file(gone) ? block + item.file_size(gone) : 0;
  const fs::path note = item.path() / ".bytes";
  if (keeps_size && fs::exists(note, gone)) {
    if (const auto known = parse_integer(read_file(note))) return *known;
  }
  std::uintmax_t bytes = block;
  for (const auto& entry : fs::recursive_directory_iterator(item, gone))
    bytes += block + (!entry.is_symlink(gone) && entry.is_regular_file(gone) ? entry.file_size(gone) : 0);
  if (keeps_size) {
    const auto used_at = item.last_write_time(gone);
    write_file(note, std::to_string(bytes));
    fs::last_write_time(item, used_at, gone);
  }
  return bytes;
}

/// A kept file is not marked when it is used, since a link that reads it would take that for an edit.
void date_files_by_their_entries(std::vector<CachedItem>& items) {
  std::map<std::string, fs::file_time_type> used_at;
  for (const CachedItem& item : items) {
    if (item.path.extension() != ".entry") continue;
    auto& latest = used_at.try_emplace(read_file(item.path), item.used_at).first->second;
    latest = std::max(latest, item.used_at);
  }
  for (CachedItem& item : items) {
    if (const auto found = used_at.find(item.path.filename()); found != used_at.end())
      item.used_at = found->second;
  }
}

}  // namespace

std::uintmax_t cache_limit_bytes() {
  const std::string text = environment_value("KERNELSCOPE_CACHE_GB").value_or("10");
  const double gigabytes = parse_real(text).value_or(-1);
  if (gigabytes < 0)
    throw Error(ErrorKind::bad_input,
                fmt::format("KERNELSCOPE_CACHE_GB is '{}', which is no number of GB", text));
  return static_cast<std::uintmax_t>(std::min(gigabytes, 1e9) * 1e9);
}

void mark_used(const fs::path& item) {
  std::error_code read_only;
  fs::last_write_time(item, fs::file_time_type::clock::now(), read_only);
}

CacheStore::CacheStore() : folder_(cache_folder()) {
  for (const char* name : {"modules", "scratch", "links", "units"}) {
    std::error_code error;
    if (fs::create_directories(folder_ / name, error); error) {
      throw Error(ErrorKind::unavailable,
                  fmt::format("cannot use the cache folder {}: {}. Set KERNELSCOPE_CACHE to another",
                              folder_.string(), error.message()));
    }
  }
  remove_abandoned_folders(scratch_folder());
  lock_ = Descriptor(::open((folder_ / "in-use").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (::flock(lock_.number(), LOCK_EX | LOCK_NB) == 0) prune();
  ::flock(lock_.number(), LOCK_SH);
}

void CacheStore::prune() const {
  std::error_code gone;
  std::vector<CachedItem> items;
  std::uintmax_t total = 0;
  for (const std::string_view kind : {"modules", "revisions", "sources", "units"}) {
    for (const auto& entry : fs::directory_iterator(folder_ / kind, gone))
      total += items
                   .emplace_back(
                       CachedItem{entry, entry.last_write_time(gone), bytes_in(entry, kind == "revisions")})
                   .bytes;
  }
  const std::uintmax_t limit = cache_limit_bytes();
  if (total > limit) date_files_by_their_entries(items);
  std::ranges::sort(items, {}, &CachedItem::used_at);
  const TemporaryFolder removed(scratch_folder());
  // Half a revision must never pass for a whole one, even after a kill.
  for (std::size_t i = 0; i < items.size() && total > limit; total -= items[i++].bytes)
    fs::rename(items[i].path, removed / std::to_string(i), gone);
}

fs::path CacheStore::source_file(std::string_view text, const char* name) const {
  const fs::path folder = plain_alias(folder_ / "units") / digest_of(text);
  fs::create_directories(folder);
  if (!fs::exists(folder / name) || read_file(folder / name) != text) write_file(folder / name, text);
  mark_used(folder);
  return folder / name;
}

fs::path CacheStore::plain_alias(const fs::path& folder) const {
  if (is_plain_shell_word(folder.string()) && folder.string().find(',') == std::string::npos) return folder;
  fs::path link = folder_ / "links" / digest_of(folder.string());
  std::error_code exists_already;
  fs::create_directory_symlink(folder, link, exists_already);
  return link;
}

std::optional<std::string> CacheStore::find_text(const std::string& name) const {
  const fs::path file = folder_ / "modules" / name;
  if (std::error_code absent; !fs::is_regular_file(file, absent)) return std::nullopt;
  mark_used(file);
  return read_file(file);
}

void CacheStore::keep_text(const std::string& name, std::string_view text) const {
  write_file(folder_ / "modules" / name, text);
}

fs::path CacheStore::keep_file(const fs::path& file, std::string_view extension) const {
  fs::path kept = folder_ / "modules" / digest_of(read_file(file)).append(extension);
  // Another compile may be reading an equal file, and would take a new one for an edit.
  if (std::error_code absent; fs::exists(kept, absent) && digest_of(read_file(kept)) == kept.stem())
    return kept;
  fs::rename(file, kept);
  return kept;
}

void CacheStore::index_file(const std::string& key, const fs::path& kept) const {
  keep_text(key + ".entry", kept.filename().string());
}

std::optional<fs::path> CacheStore::find_file(const std::string& key) const {
  const auto name = find_text(key + ".entry");
  if (!name) return std::nullopt;
  fs::path file = folder_ / "modules" / fs::path(*name).filename();
  if (std::error_code absent; !fs::is_regular_file(file, absent) || digest_of(read_file(file)) != file.stem())
    return std::nullopt;
  return file;
}

}  // namespace ks
