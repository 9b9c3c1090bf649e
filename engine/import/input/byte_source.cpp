#include "engine/import/input/byte_source.h"

#include <algorithm>
#include <utility>

namespace ks {

std::size_t ByteSource::produce_all(std::span<char> into) {
  std::size_t filled = 0;
  while (filled < into.size() && !ended_) {
    const std::size_t count = produce(into.subspan(filled));
    ended_ = count == 0;
    filled += count;
  }
  return filled;
}

std::size_t ByteSource::read(std::span<char> into) {
  const std::size_t ready = peeked_.copy(into.data(), into.size(), peeked_position_);
  peeked_position_ += ready;
  return ready + produce_all(into.subspan(ready));
}

std::string_view ByteSource::peek(std::size_t size) {
  if (peeked_.size() - peeked_position_ < size) peeked_.erase(0, std::exchange(peeked_position_, 0));
  while (peeked_.size() < size && !ended_) {
    // Doubling keeps a look at a small input cheap, however far the caller is willing to look.
    const std::size_t old_size = peeked_.size();
    peeked_.resize(std::min(size, 2 * old_size + 4096));
    peeked_.resize(old_size + produce_all(std::span(peeked_).subspan(old_size)));
  }
  return std::string_view(peeked_).substr(peeked_position_, size);
}

}  // namespace ks
