#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "engine/analysis/timeline/chrome_trace.h"
#include "tests/engine/import/traces/trace_support.h"

namespace ks::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string chrome_kernel(std::string_view name, int start) {
  return fmt::format(
      R"({{"ph": "X", "cat": "kernel", "name": "{}", "pid": 0, "tid": 7, "ts": {}, "dur": 1}})", name, start);
}

TEST(ChromeTrace, PyTorchGivesEveryActivityOnTheEpochClock) {
  const Dataset data = load({trace_fixture("pytorch.json")});
  EXPECT_THAT(data.warnings, IsEmpty());
  EXPECT_THAT(data.provenance, ElementsAre(Fact{"GPU", "Test GPU"}));
  EXPECT_THAT(dispatch_lines(data, 1'700'000'000'005'000'000),
              ElementsAre("range|Host|thread 71|step µ😀|0+90000",
                          "kernel|GPU 0|stream 7|add<\"x\">|20125+3001|latency 10125|grid 4,2,1 block "
                          "128,1,1|regs 18|shared 128",
                          "copy|GPU 0|stream 7|Memcpy DtoH|30000+2000|bytes 256",
                          "memset|GPU 0|stream 7|Memset|40000+1000|bytes 64",
                          "range|GPU 0|stream 7|step|20000+21000"));
}

TEST(ChromeTrace, WholeNumbersMayHaveAPoint) {
  std::string text = replaced_everywhere(trace_fixture_text("pytorch.json"), "[4, 2, 1]", "[4.0, 2.0, 1.0]");
  text = replaced_everywhere(text, "\"correlation\": 9", "\"correlation\": 9.0");
  EXPECT_THAT(dispatch_lines(load_text(text, "t")).at(1), HasSubstr("|latency 10125|grid 4,2,1 "));
}

TEST(ChromeTrace, OldPyTorchKeepsEpochMicrosecondsExact) {
  const Dataset data = load_text(
      R"([{"ph": "X", "cat": "Kernel", "name": "k", "pid": 1, "tid": "stream 7", "ts": 1700000000000000.001, "dur": 2e-3},)",
      "t");
  EXPECT_THAT(dispatch_lines(data), ElementsAre("kernel|GPU 1|stream 7|k|1700000000000000001+2"));
  EXPECT_THAT(data.warnings, IsEmpty());
}

TEST(ChromeTrace, RocprofTakesTheExactTimesAndLeavesOutCallsAndBarriers) {
  const Dataset data = load({trace_fixture("rocprof.json")});
  EXPECT_EQ(data.format, "rocprof-json");
  EXPECT_THAT(
      dispatch_lines(data, 800'000'000),
      ElementsAre("range|Host|thread 71|step|1+50001", "copy|GPU 2|stream 0|CopyHostToDevice|1100+2800",
                  "kernel|GPU 2|stream 1|CopyTiles(float*)|10250+4749"));
}

TEST(ChromeTrace, AKernelThatRocprofListsTwiceCountsOnce) {
  const Dataset data = load_text(replaced_everywhere(trace_fixture_text("rocprof.json"), "]}",
                                                     R"json(,{"ph":"X","name":"CopyTiles(float*)","pid":"8",
      "args":{"BeginNs":"800010250","EndNs":"800014999","DispatchNs":"800010000","gpu-id":"2","queue-id":"0","grd":"128","wgr":"64"}}]})json"),
                                 "t");
  EXPECT_THAT(
      dispatch_lines(data, 800'000'000),
      ElementsAre(HasSubstr("range"), HasSubstr("copy|"),
                  "kernel|GPU 2|queue 0|CopyTiles(float*)|10250+4749|latency 250|grid 2,1,1 block 64,1,1"));
}

TEST(ChromeTrace, Rocprofv2SaysThatItsTimesAreCoarse) {
  const Dataset data = load({trace_fixture("rocprofv2.json")});
  EXPECT_THAT(dispatch_lines(data, 600'000'000),
              ElementsAre("copy|GPU|queue|CopyHostToDevice|2000+2000",
                          "kernel|GPU 2|queue|shift|9000+7000|latency 8000"));
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("whole microseconds")));
}

TEST(ChromeTrace, TheTimelinesExportReadsBackWithItsLanesAndLatencies) {
  for (const auto* fixture : {"rocprof.csv", "pytorch.json", "nsys.csv"}) {
    const Dataset original = load({trace_fixture(fixture)});
    std::string json;
    write_chrome_trace(original, {}, [&](std::string_view piece) { json += piece; }, {});
    EXPECT_THAT(dispatch_lines(load_text(json, "t")),
                testing::UnorderedElementsAreArray(dispatch_lines(original)));
  }
}

TEST(ChromeTrace, AnInvalidEventCostsOnlyItselfWhereverItIs) {
  const std::vector<std::string> invalid_events{
      R"({"ph": "X", "name": "say "hi"", "ts": 1})",
      R"({"ph": "X", "name": "one " quote", "ts": 1})",
      R"({"ph": "X", "name": "C:\", "ts": 1})",
      R"({"ph": "X", "args": {"Input Dims": , "Frames": [{"name": "f"}, {"name": "g"}]}})",
      R"({"ph": "X", "args": {"Input Dims": [[1, 2}})",
      R"({"ph": "X", "args": {"a": 1})",
      R"({"ph": "X", "args": )" + std::string(5000, '[') + "}",
  };
  for (const std::string& invalid : invalid_events) {
    for (std::ptrdiff_t position = 0; position < 3; ++position) {
      std::vector events{chrome_kernel("a", 1), chrome_kernel("b", 5)};
      events.insert(events.begin() + position, invalid);
      const std::string text =
          fmt::format("{{\"traceEvents\": [\n{}\n], \"baseTimeNanoseconds\": 7}}", fmt::join(events, ",\n"));
      SCOPED_TRACE(text.substr(0, 400));
      const Dataset data = load_text(text, "t");
      EXPECT_THAT(dispatch_lines(data),
                  ElementsAre("kernel|GPU 0|stream 7|a|1007+1000", "kernel|GPU 0|stream 7|b|5007+1000"));
      EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr(fmt::format("t:{}: ", position + 2))));
    }
  }
}

TEST(ChromeTrace, KernelsWithoutUsableTimesAreNamedByLine) {
  const Dataset data = load_text("[" + chrome_kernel("a", 1) + R"(,
      {"ph": "X", "cat": "kernel", "name": "b", "ts": 5, "dur": NaN},
      {"ph": "X", "cat": "kernel", "name": "c", "ts": 5, "dur": -1},
      {"ph": "X", "cat": "kernel", "name": "d", "ts": 0, "dur": 0, "args": {"External id": 4}},
      {"ph": "B", "cat": "kernel", "name": "e", "ts": 5}])",
                                 "t");
  EXPECT_EQ(data.dispatches.size(), 1U);
  EXPECT_THAT(
      warning_lines(data),
      ElementsAre("t:2: \"b\" has dur \"NaN\", which is no time; skipped", HasSubstr("t:3: \"c\" ends at"),
                  HasSubstr("t:4: the timestamps"), HasSubstr("t:5: \"e\" is no complete event")));
}

TEST(ChromeTrace, ACutFileSaysSo) {
  const Dataset data =
      load_text("{\"traceEvents\": [\n" + chrome_kernel("a", 1) + ",\n{\"ph\": \"X\", \"na", "t");
  EXPECT_EQ(data.dispatches.size(), 1U);
  EXPECT_THAT(warning_lines(data),
              ElementsAre(HasSubstr("cut off at line 3"), HasSubstr("t:3: the file ends inside")));
}

TEST(ChromeTrace, ATraceOfTheCpuAloneSaysHowToRecordTheGpu) {
  EXPECT_THAT(
      refusal_of_text(R"({"traceEvents": [{"ph": "X", "cat": "cpu_op", "name": "add", "ts": 1, "dur": 1}]})"),
      AllOf(HasSubstr("no kernels"), HasSubstr("ProfilerActivity.CUDA")));
}

}  // namespace
}  // namespace ks::test
