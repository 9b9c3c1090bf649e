#include "tests/engine/workloads/builtins.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "tests/engine/workloads/host_run.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

struct Builtin {
  const char* name;
  detail::Module::Variant workload;
  std::vector<std::size_t> outputs;  // The buffers that hold results.
};

void PrintTo(const Builtin& builtin, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << builtin.name;
}

AxisTexts axes_with(std::int64_t elements, const std::string& entropy = "0.544",
                    const std::string& longest = "16") {
  return {{"Elements", std::to_string(elements)},
          {"Entropy", entropy},
          {"MaxRunLength", longest},
          {"MaxSegmentSize", longest},
          {"Ops", "37"}};
}

class EachBuiltin : public testing::TestWithParam<Builtin> {};

TEST_P(EachBuiltin, PassesItsCheckAtAwkwardSizes) {
  for (const std::int64_t elements : {0, 1, 2, 17, 1024, 5303}) {
    HostRun run(GetParam().workload, axes_with(elements));
    EXPECT_EQ(run.check(), KS_OK) << elements << " items: " << run.message();
    EXPECT_TRUE(run.description().has_check);
  }
}

TEST_P(EachBuiltin, PassesItsCheckAtTheEndsOfItsOtherAxes) {
  for (const auto& axes :
       {axes_with(301, "0", "1"), axes_with(301, "1", "2"), axes_with(301, "0.201", "2147483648")}) {
    HostRun run(GetParam().workload, axes);
    EXPECT_EQ(run.check(), KS_OK) << run.message();
  }
}

TEST_P(EachBuiltin, FailsItsCheckWhenOneBitOfAnOutputChanges) {
  for (const std::size_t output : GetParam().outputs) {
    HostRun run(GetParam().workload, axes_with(3001));
    const auto bytes = run.buffer<U8>(output);
    bytes[bytes.size() / 64 * 8 + 3] ^= 0x10U;  // In the first eighth, which every workload writes.
    EXPECT_EQ(run.check(), KS_WRONG) << "buffer " << output;
  }
}

TEST_P(EachBuiltin, FailsItsCheckWhenAnOutputIsShiftedBy16Bytes) {
  const std::size_t output = GetParam().outputs.front();
  HostRun run(GetParam().workload, axes_with(3001));
  const auto bytes = run.buffer<U8>(output);
  std::rotate(bytes.begin(), bytes.begin() + 16, bytes.end());
  EXPECT_EQ(run.check(), KS_WRONG);
}

namespace b = builtins;

INSTANTIATE_TEST_SUITE_P(
    Workloads, EachBuiltin,
    testing::Values(
        Builtin{"copy", b::copy::workload<I16, U32>, {1}},
        Builtin{"scan_sum_I8", b::exclusive_scan_sum::workload<I8, I32>, {1}},
        Builtin{"scan_sum_I128", b::exclusive_scan_sum::workload<I128, U64>, {1}},
        Builtin{"scan_sum_C64", b::exclusive_scan_sum::workload<C64, U32>, {1}},
        Builtin{"scan_max_I8", b::exclusive_scan_max::workload<I8, I64>, {1}},
        Builtin{"scan_max_C64", b::exclusive_scan_max::workload<C64, U32>, {1}},
        Builtin{"scan_by_key", b::exclusive_scan_by_key::workload<C64, I16, U32>, {2}},
        Builtin{"select_if_F32", b::select_if::workload<F32, I32, false>, {1, 2}},
        Builtin{"select_if_I128_in_place", b::select_if::workload<I128, U64, true>, {0, 1}},
        Builtin{"select_flagged", b::select_flagged::workload<I8, U32, false>, {2, 3}},
        Builtin{"partition_if", b::partition_if::workload<I8, U32>, {1, 2}},
        Builtin{"partition_flagged", b::partition_flagged::workload<F64, I64>, {2, 3}},
        Builtin{"run_length_encode", b::run_length_encode::workload<I8, U32>, {1, 2, 3}},
        Builtin{"non_trivial_runs", b::run_length_encode_non_trivial_runs::workload<I8, I64>, {1, 2, 3}},
        Builtin{"radix_sort_keys_F32", b::radix_sort_keys::workload<F32, I32>, {1}},
        Builtin{"radix_sort_keys_I128", b::radix_sort_keys::workload<I128, U64>, {1}},
        Builtin{"radix_sort_pairs", b::radix_sort_pairs::workload<I8, I32, U32>, {1, 3}},
        Builtin{"segmented_sort", b::segmented_sort::workload<I32, U32>, {1}},
        Builtin{"segmented_radix_sort", b::segmented_radix_sort::workload<I16, I64>, {1}},
        Builtin{"mixed_intensity_F32x2", b::mixed_intensity::workload<b::mixed_intensity::F32x2>, {1}},
        Builtin{"mixed_intensity_I32", b::mixed_intensity::workload<I32>, {1}}),
    testing::PrintToStringParamName());

TEST(Builtins, ACountBeyondTheOffsetTypeDoesNotFit) {
  EXPECT_EQ(HostRun(b::exclusive_scan_sum::workload<I8, I32>, axes_with(I64{1} << 31)).check(),
            KS_DOES_NOT_FIT);
  EXPECT_EQ(HostRun(b::partition_if::workload<I8, U32>, axes_with(I64{1} << 32)).check(), KS_DOES_NOT_FIT);
}

TEST(Builtins, AnAxisOutOfRangeIsSkippedWithItsName) {
  HostRun entropy(b::partition_if::workload<I8, U32>, axes_with(9, "1.5"));
  EXPECT_EQ(entropy.check(), KS_SKIPPED);
  EXPECT_THAT(entropy.message(), HasSubstr("Entropy"));
  HostRun length(b::run_length_encode::workload<I8, U32>, axes_with(9, "1", "0"));
  EXPECT_EQ(length.check(), KS_SKIPPED);
  EXPECT_THAT(length.message(), HasSubstr("MaxRunLength"));
}

TEST(Builtins, EntropyIsTheShareSelectedAndBytesFollowTheResult) {
  HostRun run(b::select_if::workload<F32, I32, false>, axes_with(20000));
  ASSERT_EQ(run.check(), KS_OK);
  const I32 selected = run.buffer<I32>(2)[0];
  EXPECT_NEAR(selected, 0.544 * 20000, 300);
  EXPECT_EQ(run.description().bytes, 4.0 * (20000 + selected + 1));
}

TEST(Builtins, TheSumThatTheCheckExpectsIsThatOfTheStandardLibrary) {
  HostRun run(b::exclusive_scan_sum::workload<I8, I32>, axes_with(999));
  ASSERT_EQ(run.check(), KS_OK);
  std::vector<int> sums(999);
  std::exclusive_scan(run.buffer<I8>(0).begin(), run.buffer<I8>(0).end(), sums.begin(), 0);
  EXPECT_TRUE(std::ranges::equal(sums, run.buffer<I8>(1)));
}

TEST(Builtins, APartitionWhoseRejectsAreNotReversedIsWrong) {
  HostRun run(b::partition_if::workload<I8, U32>, axes_with(999));
  std::ranges::reverse(run.buffer<I8>(1).subspan(run.buffer<U32>(2)[0]));
  EXPECT_EQ(run.check(), KS_WRONG);
}

TEST(Builtins, ASortThatDuplicatesAKeyIsWrongThoughInOrder) {
  HostRun run(b::radix_sort_keys::workload<F32, I32>, axes_with(999, "1"));
  run.buffer<F32>(1)[500] = run.buffer<F32>(1)[499];
  EXPECT_EQ(run.check(), KS_WRONG);
  EXPECT_THAT(run.message(), HasSubstr("does not hold the keys"));
}

TEST(Builtins, ASortThatSwapsPairsWithEqualKeysIsWrong) {
  HostRun run(b::radix_sort_pairs::workload<I8, I32, U32>, axes_with(999));
  const auto keys = run.buffer<I8>(1);
  const auto first = static_cast<std::size_t>(std::ranges::adjacent_find(keys) - keys.begin());
  std::swap(run.buffer<I32>(3)[first], run.buffer<I32>(3)[first + 1]);
  EXPECT_EQ(run.check(), KS_WRONG);
  EXPECT_THAT(run.message(), HasSubstr("not stable"));
}

TEST(Builtins, ASegmentedSortThatIgnoresItsSegmentsIsWrong) {
  HostRun run(b::segmented_sort::workload<I32, U32>, axes_with(999));
  std::ranges::sort(run.buffer<I32>(1));
  EXPECT_EQ(run.check(), KS_WRONG);
}

TEST(Builtins, HalvesHaveTheBitsOfIeeeBinary16) {
  using b::mixed_intensity::F16x2;
  EXPECT_EQ(b::mixed_intensity::from_wholes<F16x2>(1, 0).bits, 0x00003C00U);
  EXPECT_EQ(b::mixed_intensity::from_wholes<F16x2>(2047, 2048).bits, 0x680067FFU);
}

}  // namespace
}  // namespace ks::test
