#include "engine/analysis/compare/pull_request.h"

#include <gmock/gmock.h>

#include "engine/base/text.h"
#include "tests/support/doubtful_runs.h"

namespace ks::test {
namespace {

std::size_t lines_holding(std::string_view text, std::string_view part) {
  return std::ranges::count_if(
      split(text, '\n'), [&](std::string_view line) { return line.find(part) != std::string_view::npos; });
}

TEST(PullRequestComment, HasTheOverallChangeFirstTenRowsNextAndTheRestFolded) {
  const std::string comment = pull_request_markdown(compare_sides(slower_when_large()));
  // The square root of 1.08.
  EXPECT_THAT(comment,
              testing::StartsWith(
                  "**Overall time +3.92% (geometric mean). 32 rows: 16 slower (up to +8.00%), 16 same.**"));
  const std::string open = comment.substr(0, comment.find("<details>"));
  EXPECT_EQ(lines_holding(open, "| slower |"), 10);
  EXPECT_LE(lines_holding(open, ""), 25);
  EXPECT_THAT(comment, testing::HasSubstr("<summary>6 more changed or failed rows</summary>"));
  EXPECT_THAT(comment, testing::HasSubstr("<summary>16 unchanged rows</summary>"));
  EXPECT_EQ(lines_holding(comment, "| 1.00 ms |"), 32);
}

TEST(PullRequestComment, SaysOnceWhatAllRowsShareAndShowsTheBestGainsToo) {
  Dataset data;
  for (int i = 0; i < 20; ++i)
    add_summary_pair(data, {{"T", "I8"}, {"N", std::to_string(i)}}, i < 2 ? -0.1 : 0.2);
  const std::string comment = pull_request_markdown(compare_sides(data));
  EXPECT_EQ(lines_holding(comment, "scan"), 1);
  EXPECT_EQ(lines_holding(comment, "I8"), 1);
  EXPECT_EQ(lines_holding(comment.substr(0, comment.find("<details>")), "| faster |"), 2);
}

TEST(PullRequestComment, GivesEachBuildItsOwnOverallChange) {
  EXPECT_THAT(pull_request_markdown(compare_sides(three_builds())),
              testing::StartsWith("**Overall time -10.00% for tuned, +20.00% for naive"));
}

TEST(PullRequestComment, FitsGitHubsLimitByDroppingUnchangedRowsAndCountsThem) {
  Dataset data;
  for (int i = 0; i < 3000; ++i) add_summary_pair(data, {{"N", std::to_string(i)}}, i >= 2900 ? 0.1 : 0);
  const std::string comment = pull_request_markdown(compare_sides(data));
  EXPECT_LE(comment.size(), 65536);
  EXPECT_EQ(lines_holding(comment, "| slower |"), 100);
  const std::size_t shown = lines_holding(comment, "| 1.00 ms | 1.00 ms |");
  EXPECT_GT(shown, 500);
  EXPECT_THAT(comment, testing::HasSubstr(count_of(2900 - shown, "row") + " left out"));
  EXPECT_EQ(lines_holding(comment, "<details>"), lines_holding(comment, "</details>"));
}

TEST(PullRequestComment, KeepsMarkupInNamesAsText) {
  Dataset data;
  add_summary_pair(data, {{"a|b", "</details>"}}, 0.1, "<img src=x>");
  const std::string comment = pull_request_markdown(compare_sides(data));
  EXPECT_THAT(comment, testing::HasSubstr("| \\<img src=x\\> | \\</details\\> |"));
  EXPECT_THAT(comment, testing::HasSubstr("a\\|b"));
}

}  // namespace
}  // namespace ks::test
