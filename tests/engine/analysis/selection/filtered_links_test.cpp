#include "engine/analysis/selection/filtered_dataset.h"

#include <gmock/gmock.h>

#include "tests/support/linked_trace.h"

namespace ks::test {
namespace {

TEST(FilteredLinks, WhatBelongsToARowThatIsLeftOutGoesWithIt) {
  const Dataset data = filtered_dataset(linked_trace(), Filter("sort"));
  EXPECT_THAT(link_lines(data), testing::ElementsAre("host: aten::sort > launch sort > 50 ns > GPU 0: sort"));
  EXPECT_THAT(kernel_metric_lines(data), testing::ElementsAre("sort: sort"));
  ASSERT_EQ(data.kernel_code.size(), 1U);
  EXPECT_EQ(data.kernel_code.begin()->first.kernel, "sort");
}

}  // namespace
}  // namespace ks::test
