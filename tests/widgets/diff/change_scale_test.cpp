#include "widgets/diff/change_scale.h"

#include <gtest/gtest.h>

namespace ks::test {
namespace {

TEST(ChangeLabels, ALargeSlowdownIsAFactorWrittenInFull) {
  EXPECT_EQ(change_tick_label(-0.005), "−0.5%");
  EXPECT_EQ(change_tick_label(9), "×10");
  EXPECT_EQ(change_tick_label(999), "×1,000");
  EXPECT_EQ(short_change(11.5, 1), "×12.5");
  EXPECT_EQ(short_change(2499, 1), "×2,500");
}

}  // namespace
}  // namespace ks::test
