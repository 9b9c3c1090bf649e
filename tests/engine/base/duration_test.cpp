#include "engine/base/duration.h"

#include <gtest/gtest.h>

#include "engine/base/error.h"

namespace ks {
namespace {

TEST(Duration, EverySpellingOfAUnitGivesTheSameTime) {
  for (const char* text :
       {"250us", " 250 µs ", "250μs", "250 USEC", "0.25ms", "+2.5e5 nanoseconds", "0.00025s"}) {
    EXPECT_EQ(parse_seconds(text), 250e-6) << text;
    EXPECT_EQ(parse_duration(text), 250'000) << text;
  }
}

TEST(Duration, OnlyATypedArgumentMayBeInMinutesOrLackItsUnit) {
  EXPECT_EQ(parse_duration("1.5"), 1'500'000'000);
  EXPECT_EQ(parse_duration("2 min"), 120'000'000'000);
  EXPECT_FALSE(parse_seconds("1.5"));
}

TEST(Duration, WhatIsNoLengthOfTimeIsRefused) {
  for (const char* text : {"", "ms", "soon", "-1s", "1,5s", "3 parsecs", "nan s", "1e30s"})
    EXPECT_THROW(parse_duration(text), Error) << text;
}

}  // namespace
}  // namespace ks
