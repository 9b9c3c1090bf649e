#include <gmock/gmock.h>

#include "engine/store/store.h"
#include "tests/support/failures.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

namespace ks::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class ExportCommand : public testing::Test {
 protected:
  ExportCommand() { save_dataset(small_offset_study(), folder / "a.kscope"); }

  ProgramResult run(std::vector<std::string> arguments,
                    std::map<std::string, std::string> environment = {}) const {
    arguments.insert(arguments.begin(), "export");
    return run_kernelscope(arguments, {.folder = folder.path(), .environment = std::move(environment)});
  }

  TemporaryFolder folder;
};

TEST_F(ExportCommand, PassesTheFilterAndTheViewsChoicesOn) {
  const ProgramResult result =
      run({"a.kscope", "--baseline", "I64", "--filter", "T=I32 Elements=2^20", "--format", "csv", "-o", "-"});
  EXPECT_THAT(result.out, HasSubstr("scan,I32,1,0.5,0.5,0.5,0.5,0.5")) << result;
}

TEST_F(ExportCommand, AServerWithNoFontsDrawsTheSameText) {
  write_file(folder / "fonts.conf", "<fontconfig></fontconfig>");
  ASSERT_EQ(run({"a.kscope", "-o", "usual.svg"}).status, 0);
  for (const char* configuration : {"fonts.conf", "missing.conf"}) {
    ASSERT_EQ(run({"a.kscope", "-o", "bare.svg"}, {{"FONTCONFIG_FILE", folder / configuration}}).status, 0);
    // Text is placed by its glyphs' widths, which boxes would change.
    EXPECT_TRUE(read_file(folder / "bare.svg") == read_file(folder / "usual.svg")) << configuration;
  }
}

TEST_F(ExportCommand, OverlaysFilesOnAThroughputChart) {
  save_dataset(small_offset_study(), folder / "b.kscope");
  const ProgramResult result =
      run({"a.kscope", "b.kscope", "--view", "throughput", "--split", "T", "--format", "svg", "-o", "-"});
  EXPECT_THAT(result.out, AllOf(HasSubstr("a.kscope, I8"), HasSubstr("b.kscope, I32"))) << result.err;
}

TEST_F(ExportCommand, ResultsFromAnUnnamedDeviceAreCalledByTheirFile) {
  Dataset unnamed = small_offset_study();
  for (Measurement& measurement : unnamed.measurements) measurement.device.clear();
  save_dataset(unnamed, folder / "b.kscope");
  EXPECT_THAT(run({"a.kscope", "b.kscope", "--view", "throughput", "--format", "md", "-o", "-"}).out,
              HasSubstr("- b.kscope, I8"));
}

TEST_F(ExportCommand, AFailureSaysWhyAndLeavesTheEarlierFileWhole) {
  write_file(folder / "old.png", "earlier");
  const std::vector<std::pair<std::vector<std::string>, std::string>> failures{
      {{"--view", "roofline"}, "bytes and flops"},
      {{"--scale", "0"}, "scale"},
      {{"--size", "big"}, "1200x700"},
      {{"--axis", "Nope"}, "OffsetT"},
      {{"--top", "0"}, "from 1 to 1000"},
      {{"--font-size", "huge"}, "from 5 to 48"},
      {{"--colors", "rouge"}, "not a colour"},
      {{"--panel", "heat"}, "it has boxes"},
      {{"--zoom", "y=1:2"}, "it has x"},
      {{"--view", "pie"}, "throughput"},
      {{"--format", "json", "--view", "impact"}, "only the timeline"}};
  for (auto [arguments, reason] : failures) {
    arguments.insert(arguments.end(), {"a.kscope", "-o", "old.png"});
    const ProgramResult result = run(arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(reason));
  }
  EXPECT_EQ(read_file(folder / "old.png"), "earlier");
  EXPECT_THAT(file_names_in(folder.path()), testing::ElementsAre("a.kscope", "old.png"));
}

TEST_F(ExportCommand, WarnsOfAnOptionThatChangesNothing) {
  const ProgramResult result =
      run({"a.kscope", "--ref-name", "main", "--colors", "I64=red,I65=blue", "-o", "a.svg"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, testing::AllOf(HasSubstr("no use for --ref-name main"),
                                         HasSubstr("is called 'I65'"), testing::Not(HasSubstr("'I64'"))));
  EXPECT_THAT(read_file(folder / "a.svg"), HasSubstr("#ff0000"));
}

TEST_F(ExportCommand, WorksOutTheRooflineOfTheMixbenchTrace) {
  KS_SKIP_WITHOUT_SAMPLES();
  const ProgramResult result =
      run({sample_path("mi200-rocprof-timestamps.txt"), "--view", "roofline", "--format", "md", "-o", "-"});
  // 2^25 elements with 1,025 operations and 4 bytes each, in 3,356,953 ns.
  EXPECT_THAT(result.out,
              HasSubstr("| int | 256 | 8 | 512 | 3.36 ms | 256.2 | 10.25 TFLOP/s | 39.98 GB/s |"));
  EXPECT_THAT(result.out, HasSubstr("operations = E × (2N + 1)"));
  EXPECT_THAT(result.out, StartsWith("- Measured bandwidth"));
}

}  // namespace
}  // namespace ks::test
