#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "engine/store/store.h"
#include "tests/support/datasets.h"
#include "tests/support/failures.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace ks::test {
namespace {

class InfoAndImport : public testing::Test {
 protected:
  InfoAndImport() {
    Dataset data{.format = "nvbench-json",
                 .devices = {{.name = "GPU \xff", .peak_bytes_per_s = 2e12}},
                 .provenance = {{"Driver", "580"}}};
    data.measurements = {
        {.benchmark = "scan", .axes = {{"T", "I8"}}, .outcome = Outcome::refused, .note = "signed \x1b[31m"},
        {.benchmark = "copy",
         .build = ref_label,
         .axes = {{"T", "I32"}},
         .verified = true,
         .time_s = 2.5e-6}};
    DispatchTable& table = data.dispatches;
    const LaneId lane = table.lanes.intern({"GPU 0", "stream 7"});
    table.push_back({100, 130, 90, table.names.intern("secret"), lane, LaunchId::none, MeasurementId{0}});
    table.push_back({200, 250, 180, table.names.intern("k"), lane, LaunchId::none, MeasurementId{1}});
    save_dataset(data, folder / "in.kscope");
  }

  ProgramResult run(const std::vector<std::string>& arguments) const {
    return run_kernelscope(arguments, {.folder = folder.path()});
  }

  TemporaryFolder folder;
};

TEST_F(InfoAndImport, JsonHasNullForWhatIsUnknown) {
  const auto info = nlohmann::json::parse(run({"info", "in.kscope", "--json"}).out);
  EXPECT_EQ(info["format"], "nvbench-json");
  EXPECT_EQ(info["warnings"], nlohmann::json::array());
  EXPECT_EQ(info["measurements"][1], nlohmann::json::parse(R"({
    "benchmark": "copy", "device": null, "backend": null, "side": "ref", "axes": {"T": "I32"},
    "time_s": 2.5e-6, "noise": null, "samples": null, "items_per_s": null, "bytes_per_s": null,
    "flops_per_s": null, "bw_util": null, "verified": true, "outcome": "measured", "note": null,
    "reported": null, "build": "ref", "stand_in": null, "stage": 1})"));
  EXPECT_EQ(info["dispatches"], nlohmann::json::parse(R"({
    "count": 2, "kernels": 2, "sum_ns": 80, "span_ns": 150, "median_launch_latency_ns": 15})"));
  EXPECT_EQ(info["devices"][0]["name"], "GPU \uFFFD");
}

TEST_F(InfoAndImport, TextSaysWhatWasNotMeasuredAndCannotDriveATerminal) {
  const auto result = run({"info", "in.kscope", "--all"});
  EXPECT_THAT(result.out, testing::ContainsRegex("scan +refused by the library +1 +T=I8 +signed"));
  EXPECT_THAT(result.out, testing::ContainsRegex("copy +T=I32 +ref +2.50 µs"));
  EXPECT_THAT(result.out, testing::Not(testing::HasSubstr("\x1b")));
}

TEST_F(InfoAndImport, AFilterKeepsLinksAndLeavesNoTraceOfTheRest) {
  ASSERT_EQ(run({"import", "in.kscope", "--filter", "-scan", "-o", "out.kscope"}).status, 0);
  const Dataset kept = read_store(folder / "out.kscope");
  ASSERT_EQ(kept.dispatches.size(), 1);
  EXPECT_EQ(kept.measurements.at(index_of(kept.dispatches[0].measurement)).benchmark, "copy");
  EXPECT_EQ(read_file(folder / "out.kscope").find("secret"), std::string::npos);
}

TEST_F(InfoAndImport, AFailedImportLeavesTheEarlierOutput) {
  write_file(folder / "out.kscope", "earlier");
  write_file(folder / "prose.txt", "nothing to read here\n");
  EXPECT_EQ(run({"import", "in.kscope", "missing.csv", "-o", "out.kscope"}).status, 2);
  EXPECT_EQ(run({"import", "prose.txt", "-o", "out.kscope"}).status, 2);
  EXPECT_EQ(run({"import", "in.kscope", "--filter", "nothing", "-o", "out.kscope"}).status, 2);
  const auto full = run_program(
      {"sh", "-c", "ulimit -f 40; exec \"$0\" import in.kscope -o out.kscope", program_path("kernelscope")},
      {.folder = folder.path()});
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, testing::HasSubstr("cannot write out.kscope: File too large"));
  EXPECT_EQ(read_file(folder / "out.kscope"), "earlier");
  EXPECT_THAT(file_names_in(folder.path()), testing::ElementsAre("in.kscope", "out.kscope", "prose.txt"));
}

TEST_F(InfoAndImport, AnOutputThatCannotBeRightIsRefusedBeforeLoading) {
  write_file(folder / "trace.csv", "not a trace");
  const std::vector<std::pair<std::string, std::string>> cases{{"no/such.kscope", "No such file"},
                                                               {".", "not a plain file"}};
  for (const auto& [output, reason] : cases) {
    EXPECT_THAT(run({"import", "trace.csv", "-o", output}).err, testing::HasSubstr(reason));
  }
}

TEST_F(InfoAndImport, AKilledOrInterruptedImportLeavesTheOldFileOrTheWholeNewOne) {
  save_dataset(random_dataset(4, 0, 100'000), folder / "large.kscope");
  const auto start = std::chrono::steady_clock::now();
  ASSERT_EQ(run({"import", "large.kscope", "-o", "out.kscope"}).status, 0);
  const auto whole_time = std::chrono::steady_clock::now() - start;
  for (int eighths = 1; eighths < 8; ++eighths) {
    write_file(folder / "out.kscope", "earlier");
    Program importer({program_path("kernelscope"), "import", "large.kscope", "-o", "out.kscope"},
                     {.folder = folder.path()});
    std::this_thread::sleep_for(whole_time * eighths / 8);
    importer.send(eighths % 2 == 0 ? SIGINT : SIGKILL);
    const int status = importer.wait().status;
    if (read_file(folder / "out.kscope") == "earlier") {
      EXPECT_THAT(status, testing::AnyOf(128 + SIGINT, 128 + SIGKILL));
    } else {
      EXPECT_EQ(read_store(folder / "out.kscope").dispatches.size(), 100'000);
    }
  }
  ASSERT_EQ(run({"import", "in.kscope", "-o", "out.kscope"}).status, 0);
  EXPECT_THAT(file_names_in(folder.path()), testing::ElementsAre("in.kscope", "large.kscope", "out.kscope"));
}

}  // namespace
}  // namespace ks::test
