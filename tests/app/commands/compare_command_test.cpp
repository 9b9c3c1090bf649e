#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/store/store.h"
#include "tests/support/comparison_builder.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace ks::test {
namespace {

class CompareCommand : public testing::Test {
 protected:
  std::string saved(const std::string& name, const Dataset& data) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    save_dataset(data, folder_ / name);
    return folder_ / name;
  }

  std::string one_row(const std::string& name, const std::string& size, double time_s) const {
    Dataset data;
    data.measurements = {summary_of(BuildLabel(), {{"N", size}}, time_s)};
    return saved(name, data);
  }

  static nlohmann::json rows_of_sample(const std::string& name) {
    return nlohmann::json::parse(run_kernelscope({"compare", sample_path(name), "--json"}).out).at("rows");
  }

  TemporaryFolder folder_;
};

TEST_F(CompareCommand, PrintsTheDocumentedJsonForTwoFiles) {
  const auto result = run_kernelscope(
      {"compare", one_row("main/b.kscope", "1", 1e-3), one_row("branch/b.kscope", "1", 1.1e-3), "--json"});
  ASSERT_EQ(result.status, 0) << result;
  const auto json = nlohmann::json::parse(result.out);
  const auto& row = json.at("rows").at(0);
  EXPECT_EQ(row.at("axes"), nlohmann::json({{"N", "1"}}));
  EXPECT_EQ(row.at("cmp_s"), 1.1e-3);
  EXPECT_NEAR(row.at("change").get<double>(), 0.1, 1e-12);
  EXPECT_LT(row.at("interval").at(0), 0.1);
  EXPECT_GT(row.at("interval").at(1), 0.1);
  EXPECT_EQ(row.at("verdict"), "slower");
  EXPECT_EQ(row.at("reported"), nullptr);
  EXPECT_EQ(json.at("unmatched"), nlohmann::json({{"ref", 0}, {"cmp", 0}}));
  EXPECT_EQ(json.at("cmp"), "branch/b.kscope");
}

TEST_F(CompareCommand, TheGateFollowsTheVerdictsAndTheMargin) {
  const std::string file = saved("pair.kscope", slower_when_large());
  EXPECT_EQ(run_kernelscope({"compare", file}).status, 0);
  const auto tripped = run_kernelscope({"compare", file, "--fail-on", "slower", "--markdown"});
  EXPECT_EQ(tripped.status, 1);
  EXPECT_THAT(tripped.out, testing::StartsWith("**Overall time +3.92% (geometric mean). 32 rows: 16 slower"));
  EXPECT_THAT(tripped.err, testing::HasSubstr("16 rows slower"));
  EXPECT_EQ(run_kernelscope({"compare", file, "--fail-on", "slower", "--margin", "10%"}).status, 0);
  EXPECT_EQ(run_kernelscope({"compare", file, "--fail-on", "slower", "--filter", "Elements<2^24"}).status, 0);
}

TEST_F(CompareCommand, FilesWithNothingInCommonSayWhatDiffersAndTripTheGate) {
  const auto result =
      run_kernelscope({"compare", one_row("a", "1", 1), one_row("b", "2", 1), "--fail-on", "slower"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, testing::HasSubstr("only in Cmp"));
  EXPECT_THAT(result.err, testing::HasSubstr("The values of N differ: Ref has 1; Cmp has 2."));
}

TEST_F(CompareCommand, MisuseExitsWithTwo) {
  const std::string file = one_row("a", "1", 1);
  const auto lone = run_kernelscope({"compare", file});
  EXPECT_EQ(lone.status, 2);
  EXPECT_THAT(lone.err, testing::HasSubstr("Name a second file"));
  EXPECT_EQ(run_kernelscope({"compare", file, file, "--margin", "wide"}).status, 2);
  EXPECT_EQ(run_kernelscope({"compare", file, file, "--fail-on", "worse"}).status, 2);
  EXPECT_EQ(run_kernelscope({"compare", "-", "-"}).status, 2);
}

TEST_F(CompareCommand, TheB200NoOpHasNoFasterOrSlowerRow) {
  KS_SKIP_WITHOUT_SAMPLES();
  const auto rows = rows_of_sample("b200-radix-sort-compare.txt");
  EXPECT_EQ(rows.size(), 168 + 320);
  int flagged_by_the_file = 0;
  for (const auto& row : rows) {
    EXPECT_TRUE(row.at("verdict") == "same" ||
                (row.at("verdict") == "unsure" && row.at("reason").is_string()))
        << row;
    flagged_by_the_file += row.at("reported") != "SAME" ? 1 : 0;
  }
  EXPECT_EQ(flagged_by_the_file, 7);
}

TEST_F(CompareCommand, TheScanByKeyRegressionIsFound) {
  KS_SKIP_WITHOUT_SAMPLES();
  int large = 0;
  int found = 0;
  for (const auto& row : rows_of_sample("h100-scan-by-key.txt")) {
    const bool is_slower = row.at("verdict") == "slower";
    EXPECT_FALSE(is_slower && row.at("change") < 0) << row;
    large += row.at("change") > 0.05 ? 1 : 0;
    found += row.at("change") > 0.05 && is_slower ? 1 : 0;
  }
  EXPECT_EQ(large, 28);
  EXPECT_GE(found, 26);
}

TEST_F(CompareCommand, AReportNeedsNoDisplayAndNeverReplacesItsInput) {
  const std::string file = saved("pair.md", slower_when_large());
  const std::string before = read_file(file);
  EXPECT_EQ(run_kernelscope({"report", file, "-o", file}).status, 2);
  EXPECT_EQ(read_file(file), before);

  const auto result = run_kernelscope({"report", file, "--margin", "10%", "-o", folder_ / "report.html"});
  ASSERT_EQ(result.status, 0) << result;
  EXPECT_THAT(read_file(folder_ / "report.html"), testing::HasSubstr("No change found in 32 rows"));
}

}  // namespace
}  // namespace ks::test
