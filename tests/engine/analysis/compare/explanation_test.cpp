#include "engine/analysis/compare/explanation.h"

#include <gmock/gmock.h>

#include <random>

#include "engine/analysis/compare/heat_map.h"
#include "engine/base/text.h"
#include "tests/support/comparison_builder.h"

namespace ks::test {
namespace {

template <class IsSlower>
std::string explanation_where(IsSlower is_slower) {
  const Dataset data = comparison_grid(
      [&](const std::string& type, int exponent) { return is_slower(type, exponent) ? 0.08 : 0.0; });
  return join(explain_changes(compare_sides(data), RowStatus::slower), " ");
}

TEST(Explanation, NamesAThreshold) {
  EXPECT_EQ(explanation_where([](const std::string&, int exponent) { return exponent >= 24; }),
            "Slower only where Elements ≥ 2^24 (16 of those 16 rows, median +8.00%).");
  EXPECT_THAT(explanation_where([](const std::string&, int exponent) { return exponent <= 18; }),
              testing::StartsWith("Slower only where Elements ≤ 2^18 "));
}

TEST(Explanation, NamesOneSizeInTheMiddle) {
  EXPECT_THAT(explanation_where([](const std::string&, int exponent) { return exponent == 22; }),
              testing::StartsWith("Slower only where Elements is 2^22 "));
}

TEST(Explanation, CombinesTwoAxes) {
  const std::string sentence = explanation_where([](const std::string& type, int exponent) {
    return exponent >= 22 && (type == "I8" || type == "I64");
  });
  EXPECT_THAT(sentence, testing::HasSubstr("T is I8 or I64"));
  EXPECT_THAT(sentence, testing::HasSubstr("Elements ≥ 2^22"));
  EXPECT_THAT(sentence, testing::HasSubstr("10 of those 10 rows"));
}

TEST(Explanation, SaysMostlyWhereThereIsAnException) {
  EXPECT_EQ(explanation_where([](const std::string& type, int exponent) {
              return exponent >= 26 || (type == "I8" && exponent == 16);
            }),
            "Slower mostly where Elements ≥ 2^26 (12 of those 12 rows, median +8.00%; 1 elsewhere).");
}

TEST(Explanation, SaysSoWhenEveryRowIsSlower) {
  EXPECT_THAT(explanation_where([](const std::string&, int) { return true; }),
              testing::StartsWith("Slower throughout"));
}

TEST(Explanation, RarelyFindsAPatternInRandomRows) {
  std::mt19937 random(7);
  int found = 0;
  for (int table = 0; table < 60; ++table) {
    found += explanation_where([&](const std::string&, int) { return random() % 4 == 0; }).empty() ? 0 : 1;
  }
  EXPECT_LE(found, 4);
}

TEST(Explanation, TreatsBenchmarksWithDifferentPatternsApart) {
  Dataset data = slower_when_large();
  data.append(comparison_grid([](const std::string& type, int) { return type == "I8" ? 0.1 : 0.0; }, "sort"));
  EXPECT_THAT(explain_changes(compare_sides(data), RowStatus::slower),
              testing::ElementsAre(testing::StartsWith("scan is slower only where Elements ≥ 2^24"),
                                   testing::StartsWith("sort is slower only where T is I8")));
}

TEST(HeatMap, GathersRowsOverTheAxesAskedFor) {
  Dataset data = slower_when_large();
  data.append(comparison_grid([](const std::string&, int) { return 0.0; }, "sort"));
  const HeatMap map = heat_map(compare_sides(data), "elements", "T");
  EXPECT_THAT(map.choices, testing::ElementsAre("Benchmark", "T", "Elements"));
  EXPECT_THAT(map.y.labels, testing::ElementsAre("I8", "I16", "I32", "I64"));
  EXPECT_EQ(map.x.labels.at(4), "2^24");
  EXPECT_EQ(map.at(4, 1).rows.size(), 2);
  EXPECT_EQ(map.at(4, 1).slower, 1);
  EXPECT_NEAR(map.at(4, 1).mean_change, 0.03923, 1e-5);
}

TEST(HeatMap, ByItselfTakesTheAxesThatExplainTheChange) {
  Dataset data = slower_when_large();
  data.append(comparison_grid([](const std::string&, int) { return 0.0; }, "sort"));
  const HeatMap map = heat_map(compare_sides(data));
  EXPECT_EQ(map.x.name, "Elements");
  EXPECT_EQ(map.y.name, "Benchmark");
}

TEST(HeatMap, KeepsRowsThatLackAnAxis) {
  Dataset data = slower_when_large();
  add_summary_pair(data, {}, 0, "copy");
  const HeatMap map = heat_map(compare_sides(data), "Elements", "T");
  EXPECT_EQ(map.y.labels.back(), "(none)");
  EXPECT_EQ(map.cells.back().rows.size(), 1);
}

}  // namespace
}  // namespace ks::test
