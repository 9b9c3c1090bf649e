#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "engine/base/error.h"
#include "engine/store/store.h"
#include "tests/engine/import/traces/trace_support.h"
#include "tests/engine/import/traces/trace_writers.h"
#include "tests/support/datasets.h"

namespace ks::test {
namespace {

using testing::IsEmpty;

class TraceFormat : public testing::TestWithParam<std::size_t> {
 protected:
  const TraceWriter writer_ = trace_writers().at(GetParam());
};

TEST_P(TraceFormat, KernelsComeBackExactlyWhateverTheSpellingAndTheChunks) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const auto kernels = random_kernels(seed, 40);
    const std::string text = writer_.write(kernels, seed);
    Input input({"t", {}, text});
    const Trace trace = writer_.read(input, {.chunk_bytes = 17 + seed * seed * seed}).value_or(Trace());
    EXPECT_TRUE(kernels_in(trace.data) == kernels) << "seed " << seed;
    EXPECT_THAT(warning_lines(trace.data), IsEmpty()) << "seed " << seed;
  }
}

TEST_P(TraceFormat, CompressionChangesNothing) {
  const auto kernels = random_kernels(1, 40);
  const std::string text = writer_.write(kernels, 1);
  EXPECT_TRUE(kernels_in(load_text(gzipped(text), "t")) == kernels);
  EXPECT_TRUE(kernels_in(load_text(zstd_compressed(text), "t")) == kernels);
}

TEST_P(TraceFormat, ImportingAndReopeningLosesNothing) {
  const auto kernels = random_kernels(2, 200);
  const Dataset imported = load_text(writer_.write(kernels, 2), "t");
  const TemporaryFolder folder;
  save_dataset(imported, folder / "saved");
  const Dataset reopened = load({folder / "saved"});
  EXPECT_TRUE(kernels_in(reopened) == kernels);

  expect_same_dataset(reopened, imported);
}

TEST_P(TraceFormat, AWindowKeepsExactlyTheKernelsThatOverlapIt) {
  auto kernels = random_kernels(3, 200);
  const std::string text = writer_.write(kernels, 3);
  Nanoseconds origin = max_time;
  load_text(text, "t").dispatches.for_each(
      [&](const Dispatch& row) { origin = std::min(origin, row.begin); });
  const Nanoseconds from = kernels[0].end;
  const Nanoseconds to = from + 200'000'000;
  std::erase_if(kernels, [&](const WrittenKernel& kernel) { return kernel.end < from || kernel.begin > to; });
  EXPECT_TRUE(kernels_in(load_text(text, "t", {.from = from - origin, .to = to - origin})) == kernels);
}

TEST_P(TraceFormat, ACutFileGivesWhatCameBeforeTheCut) {
  const auto kernels = random_kernels(4, 400);
  const std::string text = writer_.write(kernels, 4);
  std::mt19937_64 random(4);
  for (int round = 0; round < 6; ++round) {
    auto read = kernels_in(load_text(text.substr(0, text.size() - 1 - random() % 4000), "t"));
    ASSERT_GT(read.size(), 200U);
    // A CSV row that is cut within its last cell may still look whole.
    read.pop_back();
    const auto same_times = [](const WrittenKernel& a, const WrittenKernel& b) {
      return a.begin == b.begin && a.end == b.end;
    };
    EXPECT_TRUE(std::equal(read.begin(), read.end(), kernels.begin(), same_times));
  }
}

INSTANTIATE_TEST_SUITE_P(Every, TraceFormat, testing::Range<std::size_t>(0, trace_writers().size()),
                         [](const auto& format) { return trace_writers().at(format.param).name; });

}  // namespace
}  // namespace ks::test
