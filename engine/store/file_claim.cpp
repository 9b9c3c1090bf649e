#include "engine/store/file_claim.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>

#include "engine/base/error.h"
#include "engine/sqlite/header.h"
#include "engine/store/schema.h"

namespace ks::store {
namespace {

// SQLite's readers lock these bytes, and it locks none after them.
constexpr off_t shared_lock_start = 0x40000002;
constexpr off_t shared_lock_size = 510;
constexpr off_t writer_lock_start = shared_lock_start + shared_lock_size;

}  // namespace

FileClaim::FileClaim(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return;
  file_ = Descriptor(::open(path.c_str(), O_RDWR | O_CLOEXEC));
  const auto refusal = [&](std::string_view why) {
    return Error(ErrorKind::bad_input, fmt::format("cannot write {}: {}", path.string(), why));
  };
  if (!file_.is_open()) throw refusal(system_error_text());
  // A file system without locks is still worth writing to.
  if (file_.lock_range(Descriptor::Lock::exclusive, writer_lock_start, 1) ==
      Descriptor::LockResult::held_by_another)
    throw refusal("another run is still writing to it");

  std::array<char, sqlite::Header::size> bytes{};
  if (::pread(file_.number(), bytes.data(), bytes.size(), 0) < 0) throw refusal(system_error_text());
  const auto header = sqlite::parse_header({bytes.data(), bytes.size()});
  if (header) require_known_format(path.string(), header->application_id, header->user_version);
  is_store_ = header.has_value();
}

void FileClaim::pin_log() const {
  file_.lock_range(Descriptor::Lock::shared, shared_lock_start, shared_lock_size);
}

void FileClaim::unpin_log() const {
  file_.lock_range(Descriptor::Lock::none, shared_lock_start, shared_lock_size);
}

}  // namespace ks::store
