// What release 1.0.0 offered to scripts, and what it left in files, keeps working. The file in data/ is a
// comparison of 30 rows that it was made to stop after the first.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/base/text.h"
#include "engine/store/store.h"
#include "tests/app/commands/project.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

class Release1 : public testing::Test {
 protected:
  Release1() {
    std::filesystem::copy_file(source_path("tests/app/commands/data/release1-interrupted.kscope"), file_);
  }

  /// Version 1 has no checksums, so it can be made into other runs of that release.
  void alter(const std::string& sql) const { sqlite::Database::open_for_writing(file_).execute(sql); }
  void use_own_workload() const {
    project_.write_benchmark("#include <x.h>");
    alter(
        "UPDATE results SET benchmark = 'x'; DELETE FROM axes WHERE name != 'Elements'; "
        "UPDATE axes SET name = 'N', value = '1'; UPDATE properties SET value = json_set(value, "
        "'$.workloads', "
        "json_array('" +
        project_.path("bench/x.cu").string() +
        "'), '$.axes', json_array('N=1,2')) WHERE name = 'run_request'");
  }

  Project project_;
  std::filesystem::path file_ = project_.path("out.kscope");
};

TEST_F(Release1, ItsFlagsAreStillOffered) {
  const std::string input = " --filter --from --to --time-unit";
  const std::string build = " -a --axis --cccl --rocprim --ref --cmp --backend";
  for (const std::string& line :
       {std::string("list --via --json"), std::string("record -o --output"),
        std::string("doctor --backend --via"),
        "run -o --output --aa --device --via --margin --only-changed --hot --max-time --timeout --seed "
        "--fail-on "
        "--resume --refine -q --quiet" +
            build,
        "compile --arch" + build, "import -o --output" + input, "info --all --json" + input,
        "impact --axis --baseline --split --json" + input,
        "compare --margin --fail-on --changed --json --markdown" + input,
        "kernels --by-template --full-names --top --json --csv" + input,
        "export -o --output --view --format --axis --baseline --split --metric --margin --theme --size "
        "--scale "
        "--table" +
            input,
        "report --margin -o --output --title" + input}) {
    const auto words = split_words(line);
    const std::string help = run_kernelscope({std::string(words[0]), "--help"}).out;
    for (const auto flag : std::span(words).subspan(1))
      EXPECT_THAT(help, testing::ContainsRegex("[ ,]" + std::string(flag) + "[ ,]")) << words[0];
  }
}

TEST_F(Release1, ItsJsonFieldsAreStillGiven) {
  const auto expect_fields = [](std::vector<std::string> command,
                                const std::map<std::string, std::string>& fields) {
    command.emplace_back("--json");
    const auto json = nlohmann::json::parse(run_kernelscope(command).out);
    for (const auto& [object, names] : fields) {
      for (const auto name : split_words(names))
        EXPECT_TRUE(json.contains(nlohmann::json::json_pointer(object + "/" + std::string(name))))
            << command[0] << " " << name;
    }
  };
  expect_fields({"list", "copy"}, {{"/devices/0", "backend index name"},
                                   {"/workloads/0", "axes backends host_axes name summary"}});
  expect_fields({"info", file_},
                {{"", "format warnings"},
                 {"/provenance/0", "name value"},
                 {"/devices/0", "copy_bytes_per_s name peak_bytes_per_s peak_flops_per_s"},
                 {"/dispatches", "count kernels median_launch_latency_ns span_ns sum_ns"},
                 {"/measurements/0",
                  "axes backend benchmark bw_util bytes_per_s device flops_per_s items_per_s noise note "
                  "outcome reported samples side time_s verified"}});
  expect_fields(
      {"compare", file_},
      {{"", "caveats cmp explanations no_verdict noise_floor ref summary"},
       {"/margin", "absolute_s relative"},
       {"/unmatched", "cmp ref"},
       {"/rows/0",
        "axes benchmark change cmp_bytes_per_s cmp_device cmp_s identical_code interval margin note "
        "reason ref_bytes_per_s ref_device ref_s reported rounds verdict"}});
  expect_fields(
      {"kernels", file_},
      {{"/kernels/0",
        "bytes_per_s count max_ns median_launch_latency_ns median_ns min_ns name short_name sum_ns"}});
  expect_fields({"impact", source_path("resources/offset-study.kscope.zst")},
                {{"", "axis baseline split without_ratios"},
                 {"/groups/0", "benchmark max median min n outliers q1 q3 value"},
                 {"/correctness/0",
                  "benchmark converted crashed does_not_fit largest_verified_size not_checked "
                  "not_compiled passed refused skipped value wrong"}});
}

TEST_F(Release1, ItsInterruptedRunTripsTheGateAndCanBeResumed) {
  EXPECT_THAT(project_.gate().err, HasSubstr("58 measurements were not made"));
  const auto earlier = read_store(file_).measurements;
  ASSERT_EQ(project_.kernelscope({"run", "--resume", file_}).status, 0);
  const auto all = read_store(file_).measurements;
  ASSERT_EQ(all.size(), 60U);
  EXPECT_EQ(std::vector(all.begin(), all.begin() + 2), earlier);
  EXPECT_EQ(project_.info()["complete"], true);
}

TEST_F(Release1, ItsFinishedRunPassesTheGate) {
  alter("UPDATE properties SET value = replace(value, '[1000:30000:1000]', '1000')");
  EXPECT_EQ(project_.gate().status, 0) << project_.gate();
}

TEST_F(Release1, ItsRunIsNotResumedWithAFileThatIsNewerThanTheRun) {
  use_own_workload();
  alter("UPDATE provenance SET value = '2020-01-01 00:00:00 UTC' WHERE name = 'Started'");
  EXPECT_THAT(project_.kernelscope({"run", "--resume", file_}).err,
              HasSubstr("has changed since this run began"));
}

TEST_F(Release1, WithItsWorkloadGoneOnlyTheRequestCanShowThatItsRunFinished) {
  use_own_workload();
  std::filesystem::remove(project_.path("bench/x.cu"));
  EXPECT_THAT(project_.gate().err, HasSubstr("2 measurements were not made"));
  alter("UPDATE properties SET value = replace(value, 'N=1,2', 'N=1')");
  EXPECT_EQ(project_.gate().status, 0) << project_.gate();
  alter("UPDATE properties SET value = replace(value, '\"N=1\"', '')");
  EXPECT_THAT(project_.gate().err, HasSubstr("cannot tell whether this run finished"));
}

TEST_F(Release1, ItsRowsOfCubsDeprecatedLayerAreStandIns) {
  alter(
      "UPDATE results SET benchmark = 'select_if', backend = 'cuda'; DELETE FROM properties WHERE name = "
      "'run_request'; "
      "INSERT INTO provenance (name, value) VALUES ('Library of cmp', 'CUB 3.2.0')");
  EXPECT_EQ(project_.gate().status, 0) << project_.gate();
  alter("UPDATE provenance SET value = 'CUB 3.6.0' WHERE name = 'Library of cmp'");
  EXPECT_THAT(project_.gate().err, HasSubstr("not of the library's public call"));
}

}  // namespace
}  // namespace ks::test
