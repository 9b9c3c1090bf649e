// A stream of bytes. Decompression and decoding are sources that wrap another.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace ks {

class ByteSource {
 public:
  ByteSource() = default;
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  /// Fills `into`, and returns less than its size only at the end.
  std::size_t read(std::span<char> into);
  /// The next `size` bytes, or all that are left, without consuming them.
  std::string_view peek(std::size_t size);
  /// Consumes bytes that peek() has shown.
  void skip(std::size_t size) { peeked_position_ += size; }
  /// How many bytes were peeked at or put back, and not yet consumed.
  std::size_t buffered() const { return peeked_.size() - peeked_position_; }
  /// Puts back bytes that were read too far.
  void unread(std::string_view bytes) { peeked_.replace(0, std::exchange(peeked_position_, 0), bytes); }

 private:
  /// Returns 0 only at the end.
  virtual std::size_t produce(std::span<char> into) = 0;
  std::size_t produce_all(std::span<char> into);

  std::string peeked_;
  std::size_t peeked_position_ = 0;
  bool ended_ = false;
};

using ByteSourcePtr = std::unique_ptr<ByteSource>;

}  // namespace ks
