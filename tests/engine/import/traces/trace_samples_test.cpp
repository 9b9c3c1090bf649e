#include <gmock/gmock.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/store/store.h"
#include "tests/engine/import/traces/trace_support.h"
#include "tests/engine/import/traces/trace_writers.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

using testing::IsEmpty;

Nanoseconds total_kernel_time(const std::vector<WrittenKernel>& kernels) {
  Nanoseconds sum = 0;
  for (const WrittenKernel& kernel : kernels) sum += kernel.end - kernel.begin;
  return sum;
}

TEST(TraceSamples, TheMi200RunGivesItsKnownFigures) {
  KS_SKIP_WITHOUT_SAMPLES();
  const Dataset data = load({sample_path("mi200-rocprof-timestamps.txt")});
  const auto kernels = kernels_in(data);
  ASSERT_EQ(kernels.size(), 167U);
  EXPECT_THAT(data.warnings, IsEmpty());
  EXPECT_EQ(data.dispatches.names.size(), 167U);
  EXPECT_EQ(total_kernel_time(kernels), 42'795'274);
  EXPECT_EQ(std::ranges::max(kernels, {}, &WrittenKernel::end).end -
                std::ranges::min(kernels, {}, &WrittenKernel::begin).begin,
            53'201'812);
  std::vector<Nanoseconds> latencies;
  data.dispatches.for_each([&](const Dispatch& row) { latencies.push_back(row.begin - row.queued); });
  std::ranges::sort(latencies);
  EXPECT_EQ(latencies[83], 8'654);
}

TEST(TraceSamples, EveryPublicTraceGivesItsTotalsBeforeAndAfterImport) {
  KS_SKIP_WITHOUT_SAMPLES();
  const std::string listing = read_file(sample_path("public/traces/SOURCES.tsv"));
  const auto rows = split(trim(listing), '\n');
  ASSERT_GT(rows.size(), 1U);
  const TemporaryFolder folder;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const auto cells = split(rows[i], '\t');
    SCOPED_TRACE(cells.at(0));
    const Dataset data = load({sample_path("public/traces") / cells.at(0)});
    EXPECT_EQ(std::to_string(kernels_in(data).size()), cells.at(5));
    EXPECT_EQ(std::to_string(total_kernel_time(kernels_in(data))), cells.at(6));
    save_dataset(data, folder / "saved");
    EXPECT_EQ(dispatch_lines(load({folder / "saved"})), dispatch_lines(data));
  }
}

TEST(TraceSamples, EveryOnceMisreadTraceGivesItsTotals) {
  KS_SKIP_WITHOUT_SAMPLES();
  const std::string listing = read_file(sample_path("faults/traces/EXPECTED.tsv"));
  const auto rows = split(trim(listing), '\n');
  ASSERT_GT(rows.size(), 1U);
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const auto cells = split(rows[i], '\t');
    SCOPED_TRACE(cells.at(0));
    const auto kernels = kernels_in(load({sample_path("faults/traces") / cells.at(0)}));
    EXPECT_EQ(std::to_string(kernels.size()), cells.at(1));
    EXPECT_EQ(std::to_string(total_kernel_time(kernels)), cells.at(2));
  }
}

}  // namespace
}  // namespace ks::test
