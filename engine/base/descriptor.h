// An owned file descriptor, and pipes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace ks {

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  /// -1 once closed, which poll() ignores.
  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void close();
  void make_nonblocking() const;

  /// Appends what one read gives. Closes at the end of the input or on an error.
  void read_into(std::string& buffer);
  /// Writes what fits and returns its size. Closes if the reader has gone, and raises no SIGPIPE.
  std::size_t write_some(std::string_view data);

  enum class Lock : std::uint8_t { none, shared, exclusive };
  enum class LockResult : std::uint8_t { done, held_by_another, unsupported };
  /// The lock belongs to this descriptor, so closing another of the same file does not release it.
  LockResult lock_range(Lock lock, std::int64_t start, std::int64_t size) const;

 private:
  int number_ = -1;
};

struct Pipe {
  Pipe();

  Descriptor reader;
  Descriptor writer;
};

}  // namespace ks
