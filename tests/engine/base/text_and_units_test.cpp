#include <gmock/gmock.h>

#include "engine/base/escape.h"
#include "engine/base/statistics.h"
#include "engine/base/table.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {

TEST(Text, OnlyAWholeFiniteNumberIsANumber) {
  EXPECT_EQ(parse_integer("+1798200069333722637"), 1798200069333722637);
  EXPECT_EQ(parse_real("-2.5e-3"), -0.0025);
  for (const char* text : {"", "1x", " 1", "+-1", "nan", "inf", "1e999"})
    EXPECT_FALSE(parse_real(text)) << text;
  EXPECT_FALSE(parse_integer("9223372036854775808"));
}

TEST(Units, AValueThatRoundsUpMovesToTheNextPrefix) {
  EXPECT_EQ(format_seconds(999.96e-6), "1.00 ms");
  EXPECT_EQ(format_seconds(12.345e-6), "12.35 µs");
  EXPECT_EQ(format_nanoseconds(7), "7 ns");
  EXPECT_EQ(format_scaled(2.039e12, "B/s"), "2.04 TB/s");
  EXPECT_EQ(format_count(1234567), "1,234,567");
}

TEST(Statistics, QuantilesAreThoseOfNumpy) {
  const std::vector<double> values{1, 2, 4, 8};
  EXPECT_DOUBLE_EQ(quantile_of_sorted(values, 0.25), 1.75);
  EXPECT_DOUBLE_EQ(quantile_of_sorted(values, 1), 8);
  EXPECT_DOUBLE_EQ(median({8, 1, 4, 2}), 3);
  EXPECT_DOUBLE_EQ(relative_deviation(std::vector<double>{9, 10, 11}), 0.1);
}

TEST(Table, AUsersTextStaysTextInEveryRendering) {
  const Table table{"", {{"Name"}, {"Time", "s"}}, {{"=cmd|'a',\"b\"<i>\x1b[2J", {-0.5, "-500 ms"}}}};
  EXPECT_EQ(to_csv(table), "Name,Time (s)\n\"'=cmd|'a',\"\"b\"\"<i> [2J\",-0.5\n");
  EXPECT_THAT(to_markdown(table), testing::HasSubstr("| =cmd\\|'a',\"b\"\\<i\\> \\[2J | -500 ms |"));
  EXPECT_THAT(to_text(table), testing::Not(testing::HasSubstr("\x1b")));
  EXPECT_EQ(escape_html("<a href='x'>&"), "&lt;a href=&#39;x&#39;&gt;&amp;");
}

}  // namespace ks
