#include "engine/analysis/compare/pull_request.h"

#include <gmock/gmock.h>

#include "engine/base/text.h"
#include "tests/support/comparison_builder.h"

namespace ks::test {
namespace {

std::size_t lines_holding(std::string_view text, std::string_view part) {
  return std::ranges::count_if(
      split(text, '\n'), [&](std::string_view line) { return line.find(part) != std::string_view::npos; });
}

TEST(PullRequestComment, HasTheSummaryFirstTheChangedRowsNextAndTheRestFolded) {
  const std::string comment = pull_request_markdown(compare_sides(slower_when_large()));
  EXPECT_THAT(comment, testing::StartsWith("**32 rows: 16 slower (up to +8.00%), 16 same.**"));
  const std::size_t fold = comment.find("<details>\n<summary>16 unchanged rows</summary>\n\n|");
  ASSERT_NE(fold, std::string::npos);
  EXPECT_EQ(lines_holding(comment.substr(0, fold), "| slower |"), 16);
  EXPECT_EQ(lines_holding(comment.substr(fold), "| same |"), 16);
}

TEST(PullRequestComment, FitsGitHubsLimitByDroppingUnchangedRowsAndCountsThem) {
  Dataset data;
  for (int i = 0; i < 1500; ++i) add_summary_pair(data, {{"N", std::to_string(i)}}, i >= 1400 ? 0.1 : 0);
  const std::string comment = pull_request_markdown(compare_sides(data));
  EXPECT_LE(comment.size(), 65536);
  EXPECT_EQ(lines_holding(comment, "| slower |"), 100);
  const std::size_t shown = lines_holding(comment, "| same |");
  EXPECT_GT(shown, 500);
  EXPECT_THAT(comment, testing::HasSubstr(count_of(1400 - shown, "row") + " left out"));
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
