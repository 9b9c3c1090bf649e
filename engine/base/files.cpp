#include "engine/base/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <random>

#include "engine/base/digest.h"
#include "engine/base/environment.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {
namespace {

constexpr std::string_view pending_prefix = ".kernelscope-";

/// SQLite and the store lock bytes near 2^30.
Descriptor::LockResult lock_unused_byte(const Descriptor& file) {
  return file.lock_range(Descriptor::Lock::exclusive, std::int64_t{1} << 40U, 1);
}

/// Names this machine and container, within which a process number means one process.
const std::string& temporary_folder_prefix() {
  static const std::string prefix = [] {
    std::error_code unknown;
    const std::string container = std::filesystem::read_symlink("/proc/self/ns/pid", unknown);
    return fmt::format("kernelscope-{:.8}-", digest_of(host_name() + container));
  }();
  return prefix;
}

}  // namespace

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
  // Until it is locked, it looks abandoned and another process may remove it.
  for (bool is_ours = false; !is_ours;) {
    temporary_ = folder / fmt::format("{}{:08x}.tmp", pending_prefix, std::random_device()());
    file_ = Descriptor(::open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_.is_open()) fail();
    is_ours = lock_unused_byte(file_) != Descriptor::LockResult::held_by_another &&
              std::filesystem::exists(temporary_);
  }
  if (exists) ::fchmod(file_.number(), existing.st_mode & 0777);
}

PendingFile::~PendingFile() {
  if (file_.is_open()) ::unlink(temporary_.c_str());
}

void PendingFile::write(std::string_view content) {
  while (!content.empty()) {
    const auto written = ::write(file_.number(), content.data(), content.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
  }
}

void PendingFile::commit() {
  if (::fsync(file_.number()) != 0 || ::rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
  file_.close();
}

void remove_abandoned_files(const std::filesystem::path& destination) {
  std::error_code ignored;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::absolute(destination).parent_path(), ignored)) {
    if (!entry.path().filename().string().starts_with(pending_prefix) || entry.path().extension() != ".tmp")
      continue;
    const Descriptor file(::open(entry.path().c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW));
    if (lock_unused_byte(file) == Descriptor::LockResult::done) std::filesystem::remove(entry, ignored);
  }
}

void PendingFile::fail() const {
  throw Error(ErrorKind::bad_input,
              fmt::format("cannot write {}: {}", destination_.string(), system_error_text()));
}

void remove_abandoned_folders(const std::filesystem::path& parent) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(temporary_folder_prefix())) continue;
    const auto owner =
        parse_integer(split(std::string_view(name).substr(temporary_folder_prefix().size()), '-').front());
    if (owner && ::kill(static_cast<pid_t>(*owner), 0) != 0 && errno == ESRCH)
      std::filesystem::remove_all(entry, ignored);
  }
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
  std::string pattern = parent / fmt::format("{}{}-XXXXXX", temporary_folder_prefix(), ::getpid());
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
