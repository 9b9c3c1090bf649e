#include "engine/compile/input_files.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <chrono>

#include "engine/base/digest.h"
#include "engine/base/files.h"
#include "engine/compile/compiler_inputs.h"

namespace ks {

bool InputFile::has_changed_since(std::int64_t time_ns) const {
  return changed_at_ns > time_ns && changed_at_ns <= wall_clock_ns();
}

std::int64_t wall_clock_ns() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

InputFile InputFiles::look_at(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {path};
  const std::int64_t changed_at_ns = status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec;
  std::unique_lock table_lock(mutex_);
  Known& known = known_[path];
  table_lock.unlock();
  // The back end, for which the device waits, must not queue behind the reading of other modules' headers.
  const std::scoped_lock file_lock(known.mutex);
  if (known.inode == status.st_ino && known.file.changed_at_ns == changed_at_ns) return known.file;

  // Vendors' libraries run to gigabytes, and nobody edits one and keeps its size and date.
  constexpr off_t longest_read = 64 << 20;
  const std::string content =
      status.st_size > longest_read
          ? fmt::format("{} {} {}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec)
          : read_file(path);
  const bool is_text = content.find('\0') == std::string::npos;
  known.inode = status.st_ino;
  known.file = {std::filesystem::canonical(path), digest_of(content), changed_at_ns,
                is_text ? probed_names(content) : std::vector<std::string>()};
  return known.file;
}

}  // namespace ks
