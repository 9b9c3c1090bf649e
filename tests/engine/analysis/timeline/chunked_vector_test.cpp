#include "engine/analysis/timeline/chunked_vector.h"

#include <gtest/gtest.h>

namespace ks {
namespace {

TEST(ChunkedVector, ActsAsAVectorWhenCutAtAndAroundTheEndsOfChunks) {
  constexpr std::size_t chunk = ChunkedVector<int>::chunk_size;
  ChunkedVector<int> values;
  std::vector<int> expected;
  int next = 0;
  for (const std::size_t kept :
       {4 * chunk, 3 * chunk, 2 * chunk + 1, 2 * chunk, chunk - 1, std::size_t{0}, chunk}) {
    for (; expected.size() < 3 * chunk; ++next) {
      values.push_back(next);
      expected.push_back(next);
    }
    values.truncate(kept);
    if (kept < expected.size()) expected.resize(kept);
    ASSERT_EQ(values.size(), expected.size());
    ASSERT_EQ(values.empty(), expected.empty());
    for (std::size_t i = 0; i < expected.size(); ++i) ASSERT_EQ(values[i], expected[i]);
    if (expected.empty()) continue;
    ASSERT_EQ(values.back(), expected.back());
  }
}

}  // namespace
}  // namespace ks
