#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <map>

#include "engine/workloads/builtin/support/scan_inputs.h"
#include "engine/workloads/builtin/support/segments.h"
#include "engine/workloads/builtin/support/select.h"
#include "engine/workloads/builtin/support/sort_check.h"

namespace ks::builtin {
namespace {

constexpr I64 past_32_bits = I64{1} << 32;

template <class Value>
int matches_after_wrapping(Value value, I64 wrap) {
  int matches = 0;
  for (I64 i = 0; i < 1000; ++i) matches += value(i * 97) == value(i * 97 + wrap) ? 1 : 0;
  return matches;
}

TEST(WorkloadInputs, DifferWhereAnOffsetThatWrappedAroundWouldLook) {
  const I64 count = 2 * past_32_bits;
  const NoisyStairs<I8> stairs(1, count);
  const Segments runs(1, count, 1, 256);
  for (const I64 wrap : {past_32_bits / 2, past_32_bits}) {
    EXPECT_LT(matches_after_wrapping(RandomValues<I8>{1}, wrap), 20);
    EXPECT_LT(matches_after_wrapping(RandomSteps<I8>{1}, wrap), 20);
    EXPECT_LT(matches_after_wrapping(SegmentKeys<I8>{runs}, wrap), 500);
    EXPECT_EQ(matches_after_wrapping(RisingValues<I8>(count), wrap), 0);
    EXPECT_EQ(matches_after_wrapping([&](I64 i) { return stairs.maximum_before(i); }, wrap), 0);
  }
}

TEST(WorkloadInputs, EachItemLiesInTheSegmentThatItIsAssigned) {
  for (const I64 longest : {I64{1}, I64{2}, I64{3}, I64{5200}, I64{1} << 31}) {
    const Segments segments(7, I64{1} << 40, 1, longest);
    for (int draw = 0; draw < 2000; ++draw) {
      const auto item = static_cast<I64>(random_bits(3, draw) >> (24 + draw % 40));
      const I64 segment = segments.index_of(item);
      ASSERT_LE(segments.begin(segment), item);
      ASSERT_LT(item, segments.begin(segment + 1));
    }
  }
}

TEST(WorkloadInputs, SegmentLengthsAreUniform) {
  const Segments segments(7, I64{1} << 40, 5, 8);
  std::map<I64, int> counts;
  for (I64 segment = 0; segment < 8000; ++segment) ++counts[segments.length(segment)];
  EXPECT_EQ(counts.size(), 4U);
  for (I64 length = 5; length <= 8; ++length) EXPECT_NEAR(counts[length], 2000, 150);
}

TEST(WorkloadInputs, EntropySetsHowOftenABitIsOne) {
  // The binary entropy of 1/2 is 1, of 1/8 is 0.544, and of 1/32 is 0.201.
  for (const auto& level : std::map<double, double>{{1, 1 / 2.0}, {0.544, 1 / 8.0}, {0.201, 1 / 32.0}}) {
    const RandomValues<U32> values{5, draws_for_entropy(level.first)};
    int ones = 0;
    for (I64 i = 0; i < 4000; ++i) ones += std::popcount(values(i));
    EXPECT_NEAR(ones / (32.0 * 4000), level.second, 0.005);
  }
}

TEST(WorkloadInputs, TheLimitOfASelectionRunsFromTheLowestValueToTheHighest) {
  EXPECT_EQ(value_at_share<I8>(0), -128);
  EXPECT_EQ(value_at_share<I8>(0.75), 64);
  EXPECT_EQ(value_at_share<I8>(1), 127);
  EXPECT_EQ(value_at_share<U16>(0.25), 16384);
  EXPECT_EQ(value_at_share<F64>(0.5), 0);
  EXPECT_TRUE(value_at_share<I128>(0.75) == I128{1} << 126);
}

}  // namespace
}  // namespace ks::builtin
