#include "engine/store/file_claim.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/store/schema.h"
#include "engine/store/sqlite.h"

namespace ks::store {
namespace {

// SQLite's readers lock these bytes, and it locks none after them.
constexpr off_t shared_lock_start = 0x40000002;
constexpr off_t shared_lock_size = 510;
constexpr off_t writer_lock_start = shared_lock_start + shared_lock_size;

constexpr std::size_t user_version_offset = 60;
constexpr std::size_t application_id_offset = 68;

/// False only where another holds the lock. A file system without locks is still worth writing to.
bool set_range_lock(int descriptor, short type, off_t start, off_t size) {
  struct flock range {};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = start;
  range.l_len = size;
  return ::fcntl(descriptor, F_OFD_SETLK, &range) == 0 || (errno != EAGAIN && errno != EACCES);
}

std::int64_t big_endian_word(std::string_view bytes) {
  std::int64_t word = 0;
  for (const char byte : bytes.substr(0, 4)) word = word * 256 + static_cast<unsigned char>(byte);
  return word;
}

}  // namespace

FileClaim::FileClaim(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return;
  descriptor_ = ::open(path.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor_ < 0) {
    throw Error(ErrorKind::bad_input, fmt::format("cannot write {}: {}", path.string(), system_error_text()));
  }
  try {
    check_content(path);
  } catch (...) {
    ::close(descriptor_);
    throw;
  }
}

FileClaim::~FileClaim() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void FileClaim::check_content(const std::filesystem::path& path) {
  if (!set_range_lock(descriptor_, F_WRLCK, writer_lock_start, 1)) {
    throw Error(ErrorKind::bad_input,
                fmt::format("cannot write {}: another run is still writing to it", path.string()));
  }
  std::array<char, application_id_offset + 4> bytes{};
  const std::string_view header(bytes.data(), bytes.size());
  if (::pread(descriptor_, bytes.data(), bytes.size(), 0) < 0 || !header.starts_with(sqlite::magic)) return;
  require_known_format(path.string(), big_endian_word(header.substr(application_id_offset)),
                       big_endian_word(header.substr(user_version_offset)));
  is_store_ = true;
}

void FileClaim::pin_log(bool is_pinned) const {
  set_range_lock(descriptor_, is_pinned ? F_RDLCK : F_UNLCK, shared_lock_start, shared_lock_size);
}

}  // namespace ks::store
