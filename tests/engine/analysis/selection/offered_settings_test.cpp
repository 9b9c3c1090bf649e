#include "engine/analysis/selection/offered_settings.h"

#include <gmock/gmock.h>

#include "engine/analysis/impact/impact.h"
#include "engine/base/error.h"
#include "tests/support/results.h"

namespace ks::test {
namespace {

void check_against_small_study(const ViewSettings& settings) {
  check_impact_query(small_offset_study(), {settings.axis, settings.baseline, settings.split});
}

TEST(OfferedSettings, OnlyWhatTheDataLacksIsDropped) {
  EXPECT_EQ(offered_settings({.baseline = "I64", .split = "Colour"}, check_against_small_study),
            ViewSettings{.baseline = "I64"});
}

TEST(OfferedSettings, ABaselineGoesWithItsAxis) {
  EXPECT_EQ(offered_settings({.axis = "KeyT", .baseline = "I64", .split = "T"}, check_against_small_study),
            ViewSettings{.split = "T"});
  EXPECT_EQ(
      override_settings({.axis = "T", .baseline = "I32"}, {.axis = "OffsetT"}, check_against_small_study),
      ViewSettings{.axis = "OffsetT"});
  EXPECT_EQ(override_settings({.axis = "T"}, {.baseline = "I8"}, check_against_small_study),
            (ViewSettings{.axis = "T", .baseline = "I8"}));
}

TEST(OfferedSettings, WhatIsAskedForWinsOverWhatWasSavedOrIsRefused) {
  EXPECT_EQ(override_settings({.axis = "T"}, {.split = "T"}, check_against_small_study),
            ViewSettings{.split = "T"});
  EXPECT_THROW(override_settings({}, {.split = "Colour"}, check_against_small_study), Error);
}

TEST(OfferedSettings, EverySettingSurvivesBeingText) {
  const ViewSettings all{"a", "b", "c", "d", Margin{0.03, 0}, "e", false, "f", "g", "h"};
  EXPECT_EQ(view_settings_from(to_texts(all)), all);
}

}  // namespace
}  // namespace ks::test
