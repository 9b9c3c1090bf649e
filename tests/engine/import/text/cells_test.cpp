#include "engine/import/text/cells.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/base/duration.h"
#include "engine/import/text/numbers.h"

namespace ks {
namespace {

using testing::ElementsAre;

TEST(Cells, QuotesKeepSeparatorsAndDoubledQuotes) {
  EXPECT_THAT(split_cells(R"(a, "f<int, 2>" ,"say ""hi""",,3" disk)", ','),
              ElementsAre("a", "f<int, 2>", "say \"hi\"", "", "3\" disk"));
  EXPECT_THAT(split_cells("a,\"cut, off", ','), ElementsAre("a", "cut, off"));
}

TEST(Cells, TabsKeepEmptyCellsAndSpacesDoNot) {
  EXPECT_THAT(split_cells("\ta\t\t b\r", '\t'), ElementsAre("", "a", "", "b"));
  EXPECT_THAT(split_cells("  a   \"b c\"  d ", ' '), ElementsAre("a", "b c", "d"));
}

TEST(Cells, TheSeparatorIsTheOneThatGivesAHeader) {
  const auto names_time = [](const std::vector<std::string>& cells) { return cells.back() == "Time"; };
  EXPECT_EQ(find_separator("Name, long;Time", names_time), ';');
  EXPECT_EQ(find_separator("Name;Size", names_time), std::nullopt);
}

TEST(Cells, EscapeSequencesGoAndLinesStay) {
  EXPECT_EQ(strip_ansi("\x1b[1;32mok\x1b[m \x1b(B\x1b]0;title\adone"), "ok done");
  EXPECT_EQ(strip_ansi("a\x1b[\nb\x1b"), "a\nb");
}

TEST(Numbers, DecimalCommasAndDigitGroupsAreRead) {
  EXPECT_EQ(parse_decimal("12,5"), 12.5);
  EXPECT_EQ(parse_decimal("1.234,5"), 1234.5);
  EXPECT_EQ(parse_decimal("1,234.5"), 1234.5);
  EXPECT_EQ(parse_decimal("1,234,567"), 1234567);
  EXPECT_EQ(parse_decimal("-1,5e-3"), -1.5e-3);
  EXPECT_EQ(parse_decimal("1,2,3"), std::nullopt);
  EXPECT_EQ(parse_decimal("nan"), std::nullopt);
  EXPECT_EQ(with_decimal_point("a,b"), "a,b");
}

TEST(Numbers, OnlyACommaBeforeThreeDigitsIsAmbiguous) {
  EXPECT_TRUE(has_ambiguous_comma("17,419"));
  for (const char* clear : {"0,419", "17,41", "1234,567", "1,234,567", "17419"}) {
    EXPECT_FALSE(has_ambiguous_comma(clear)) << clear;
  }
}

TEST(Numbers, TimeUnitsAreReadInEverySpelling) {
  for (const char* micro : {"us", "US", "\u00b5s", "\u03bcs", "usec", "Microseconds"}) {
    EXPECT_EQ(parse_time_unit(micro), 1e-6) << micro;
  }
  EXPECT_EQ(parse_time_unit("sec"), 1);
  EXPECT_EQ(parse_time_unit("m"), std::nullopt);
  EXPECT_EQ(time_unit_name(1e-3), "ms");
}

}  // namespace
}  // namespace ks
