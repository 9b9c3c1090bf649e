#include "engine/base/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <random>

#include "engine/base/error.h"

namespace ks {

std::string read_file(const std::filesystem::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string content;
  std::array<char, 65536> chunk;
  while (file.is_open()) {
    const auto size = ::read(file.number(), chunk.data(), chunk.size());
    if (size == 0) return content;
    if (size < 0 && errno != EINTR) break;
    if (size > 0) content.append(chunk.data(), static_cast<std::size_t>(size));
  }
  throw Error(ErrorKind::bad_input, fmt::format("{}: {}", path.string(), system_error_text()));
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  PendingFile file(path);
  file.write(content);
  file.commit();
}

std::optional<std::filesystem::path> relative_within(const std::filesystem::path& path,
                                                     const std::filesystem::path& folder) {
  std::string_view rest = path.native();
  std::string_view top = folder.native();
  if (top.ends_with('/')) top.remove_suffix(1);
  if (folder.empty() || !rest.starts_with(top)) return std::nullopt;
  rest.remove_prefix(top.size());
  if (!rest.empty() && rest.front() != '/') return std::nullopt;
  return rest.substr(rest.empty() ? 0 : 1);
}

PendingFile::PendingFile(const std::filesystem::path& destination) : destination_(destination) {
  // Write through a symbolic link, so that the link survives.
  std::error_code ignored;
  if (std::filesystem::is_symlink(destination, ignored) && std::filesystem::exists(destination, ignored)) {
    destination_ = std::filesystem::canonical(destination);
  }
  struct stat existing {};
  const bool exists = ::stat(destination_.c_str(), &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {
    throw Error(ErrorKind::bad_input,
                fmt::format("cannot write {}: it is not a plain file", destination.string()));
  }
  if (exists && ::access(destination_.c_str(), W_OK) != 0) fail();
  if (!destination_.has_filename()) {
    throw Error(ErrorKind::bad_input,
                fmt::format("cannot write '{}': it names no file", destination.string()));
  }
  if (!exists && errno != ENOENT) fail();
  const auto folder = std::filesystem::absolute(destination_).parent_path();
  temporary_ = folder / fmt::format(".kernelscope-{:08x}.tmp", std::random_device()());
  file_ = Descriptor(::open(folder.c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, 0666));
  has_name_ = !file_.is_open();
  if (has_name_) file_ = Descriptor(::open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file_.is_open()) fail();
  if (exists) ::fchmod(file_.number(), existing.st_mode & 0777);
}

PendingFile::~PendingFile() {
  if (file_.is_open() && has_name_) ::unlink(temporary_.c_str());
}

void PendingFile::write(std::string_view content) {
  while (!content.empty()) {
    const auto written = ::write(file_.number(), content.data(), content.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
  }
}

void PendingFile::commit() {
  if (::fsync(file_.number()) != 0) fail();
  // A link cannot replace a file, so that takes a temporary name for a moment.
  if (has_name_ || !link_as(destination_)) {
    has_name_ = has_name_ || link_as(temporary_);
    if (!has_name_ || ::rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
  }
  file_.close();
}

bool PendingFile::link_as(const std::filesystem::path& name) const {
  const std::string self = fmt::format("/proc/self/fd/{}", file_.number());
  return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void PendingFile::fail() const {
  throw Error(ErrorKind::bad_input,
              fmt::format("cannot write {}: {}", destination_.string(), system_error_text()));
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
  std::string pattern = parent / "kernelscope-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw Error(ErrorKind::failed,
                fmt::format("cannot make a folder in {}: {}", parent.string(), system_error_text()));
  }
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace ks
