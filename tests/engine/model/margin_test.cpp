#include "engine/model/margin.h"

#include <gtest/gtest.h>

#include "engine/base/error.h"

namespace ks {
namespace {

TEST(MarginText, APartThatIsLeftOutKeepsItsDefault) {
  EXPECT_EQ(parse_margin("2%"), (Margin{0.02, 0.5e-6}));
  EXPECT_EQ(parse_margin("1us"), (Margin{0.01, 1e-6}));
  EXPECT_EQ(parse_margin(" 250 NS , 2 % "), (Margin{0.02, 250e-9}));
  EXPECT_EQ(parse_margin("0%,0µs"), (Margin{0, 0}));
}

TEST(MarginText, ABareNumberIsAPercentage) {
  EXPECT_EQ(parse_margin("5").relative, 0.05);
}

TEST(MarginText, NonsenseAndDecimalCommasAreRefused) {
  for (const char* text :
       {"", "fast", "-1%", "100%", "nan%", "1%,2%", "1us,2us", "0,5us", "1,5%", "2%,", "3 parsecs"}) {
    EXPECT_THROW(parse_margin(text), Error) << text;
  }
}

TEST(MarginText, ARunsMarginReadsBackFromItsProvenance) {
  EXPECT_EQ(to_string(Margin()), "1%,0.5us");
  Dataset data;
  EXPECT_EQ(recorded_margin(data), Margin());
  data.provenance = {{"Margin", "9%"}, {"Margin", to_string(parse_margin("0.7%,3us"))}};
  EXPECT_EQ(recorded_margin(data), parse_margin("0.7%,3us"));
  data.provenance = {{"Margin", "wide"}};
  EXPECT_EQ(recorded_margin(data), Margin());
}

}  // namespace
}  // namespace ks
