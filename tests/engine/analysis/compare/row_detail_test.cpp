#include "engine/analysis/compare/row_detail.h"

#include <gtest/gtest.h>

#include <numeric>

#include "tests/support/comparison_builder.h"
#include "tests/support/trace_builder.h"

namespace ks::test {
namespace {

TEST(RowDetail, AFarOutlierIsCountedButDoesNotStretchTheHistogram) {
  Dataset data;
  add_round_pair(data, {}, 0.05, 39);
  data.measurements[1].samples_s = data.measurements[1].rounds_s;
  data.measurements[1].samples_s.push_back(1);
  const RowDetail detail = row_detail(data, compare_sides(data).rows.at(0));
  EXPECT_LT(detail.low_s, 1e-3);
  EXPECT_NEAR(detail.high_s, 1.06e-3, 0.008e-3);
  EXPECT_EQ(detail.ref.count, 39);
  EXPECT_EQ(detail.cmp.outside, 1);
  EXPECT_NEAR(std::accumulate(detail.cmp.shares.begin(), detail.cmp.shares.end(), 0.0), 39.0 / 40, 1e-9);
}

TEST(RowDetail, KernelsPairUpByTemplateInLaunchOrder) {
  Dataset data;
  add_round_pair(data, {{"N", "1"}}, 0.05);
  add_round_pair(data, {{"N", "2"}}, 0.05);
  add_dispatch(data, "void v2::Scan<Policy800>(int)", 100, 400, {.measurement = MeasurementId{0}});
  add_dispatch(data, "void v2::Init<int>(int)", 0, 50, {.measurement = MeasurementId{0}});
  add_dispatch(data, "void v3::Scan<Policy900>(int)", 500, 900, {.measurement = MeasurementId{1}});
  add_dispatch(data, "another row's", 1000, 1100, {.measurement = MeasurementId{2}});

  const Table table = kernel_pair_table(row_detail(data, compare_sides(data).rows.at(0)).kernels);
  std::vector<std::string> lines;
  for (const auto& row : table.rows) lines.push_back(row[0].text + ": " + row[1].text);
  EXPECT_EQ(lines, (std::vector<std::string>{"Init → none: 50 ns", "Scan: 300 ns → 400 ns"}));
}

}  // namespace
}  // namespace ks::test
