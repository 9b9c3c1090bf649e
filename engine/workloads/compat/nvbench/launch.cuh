// What a launcher is given.
#pragma once

#include <nvbench/cuda_stream.cuh>

namespace nvbench {

class launch {
 public:
  explicit launch(const cuda_stream& stream) : stream_(stream) {}
  const cuda_stream& get_stream() const { return stream_; }

 private:
  const cuda_stream& stream_;
};

}  // namespace nvbench
