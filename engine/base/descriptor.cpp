#include "engine/base/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "engine/base/error.h"

namespace ks {

void Descriptor::close() {
  if (is_open()) ::close(std::exchange(number_, -1));
}

void Descriptor::make_nonblocking() const {
  ::fcntl(number_, F_SETFL, ::fcntl(number_, F_GETFL) | O_NONBLOCK);
}

Descriptor::LockResult Descriptor::lock_range(Lock lock, std::int64_t start, std::int64_t size) const {
  struct flock range {};
  range.l_type = static_cast<short>(lock == Lock::none ? F_UNLCK : lock == Lock::shared ? F_RDLCK : F_WRLCK);
  range.l_start = start;
  range.l_len = size;
  if (::fcntl(number_, F_OFD_SETLK, &range) == 0) return LockResult::done;
  return errno == EAGAIN || errno == EACCES ? LockResult::held_by_another : LockResult::unsupported;
}

void Descriptor::read_into(std::string& buffer) {
  std::array<char, 65536> chunk;
  const auto size = ::read(number_, chunk.data(), chunk.size());
  if (size > 0) {
    buffer.append(chunk.data(), static_cast<std::size_t>(size));
  } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
    close();
  }
}

std::size_t Descriptor::write_some(std::string_view data) {
  sigset_t broken_pipe;
  sigset_t previous;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &previous);
  const auto size = ::write(number_, data.data(), data.size());
  if (size < 0 && errno != EINTR && errno != EAGAIN) {
    const timespec at_once{};
    sigtimedwait(&broken_pipe, nullptr, &at_once);
    close();
  }
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  return size < 0 ? 0 : static_cast<std::size_t>(size);
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0)
    throw Error(ErrorKind::failed, "cannot make a pipe: " + system_error_text());
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
}

}  // namespace ks
