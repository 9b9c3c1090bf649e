// An owned file descriptor, and pipes.
#pragma once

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

 private:
  int number_ = -1;
};

struct Pipe {
  Pipe();

  Descriptor reader;
  Descriptor writer;
};

}  // namespace ks
