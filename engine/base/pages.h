// Makes fresh memory cheaper to fill.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ks {

/// All that the vector has reserved.
template <class Value>
std::span<std::byte> storage_of(std::vector<Value>& values) {
  return {reinterpret_cast<std::byte*>(values.data()), values.capacity() * sizeof(Value)};
}

/// One call maps the pages for far less than a fault on each would cost. Older kernels refuse it.
void map_pages_ahead(std::span<std::byte> memory);

}  // namespace ks
