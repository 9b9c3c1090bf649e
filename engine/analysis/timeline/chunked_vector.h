// A sequence that grows without moving what it holds: a vector of ten million that doubles would stall a
// live view, and a deque allocates so little at a time that the system calls outweigh the indexing.
#pragma once

#include <utility>
#include <vector>

#include "engine/base/pages.h"

namespace ks {

template <class Value>
class ChunkedVector {
 public:
  static constexpr std::size_t chunk_size = 4096;

  [[gnu::always_inline]] void push_back(const Value& value) {
    if (last_.size() == chunk_size) start_chunk();
    // Unlike push_back, this lets the value stay in registers.
    last_.emplace_back() = value;
  }
  /// Keeps the first `count`, or all if there are fewer.
  void truncate(std::size_t count) {
    for (; !full_.empty() && count <= full_.size() * chunk_size; full_.pop_back())
      last_ = std::move(full_.back());
    if (count < size()) last_.resize(count - full_.size() * chunk_size);
  }

  std::size_t size() const { return full_.size() * chunk_size + last_.size(); }
  bool empty() const { return last_.empty(); }
  const Value& operator[](std::size_t i) const {
    return (i / chunk_size < full_.size() ? full_[i / chunk_size] : last_)[i % chunk_size];
  }
  Value& back() { return last_.back(); }

 private:
  [[gnu::noinline]] void start_chunk() {
    full_.push_back(std::exchange(last_, {}));
    last_.reserve(chunk_size);
    map_pages_ahead(storage_of(last_));
  }

  std::vector<std::vector<Value>> full_;
  std::vector<Value> last_;  ///< Empty only if the whole is.
};

}  // namespace ks
