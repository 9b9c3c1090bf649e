#include <fmt/format.h>

#include <array>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/import/load.h"
#include "tests/engine/import/benchmarks/reading.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string nvbench_document(std::string_view states) {
  return fmt::format(R"({{"devices": [{{"id": 0, "name": "Test GPU", "global_memory_bus_bandwidth": 1e12}}],
"benchmarks": [{{"name": "fill", "states":
{}
}}]}})",
                     states);
}

std::string tagged_state(std::string_view more_summaries = {}) {
  return fmt::format(
      R"({{"device": 0, "axis_values": [{{"name": "T{{ct}}", "value": "I32"}}], "summaries": [)"
      R"({{"tag": "nv/cold/time/cpu/mean", "data": [{{"name": "value", "value": "9"}}]}},)"
      R"({{"tag": "nv/cold/time/gpu/mean", "data": [{{"name": "value", "value": "0.002"}}]}},)"
      R"({{"tag": "nv/cold/time/gpu/stdev/relative", "data": [{{"name": "value", "value": "0.01"}}]}},)"
      R"({{"tag": "nv/cold/bw/global/bytes_per_second", "data": [{{"name": "value", "value": "5e11"}}]}})"
      "{}]}}",
      more_summaries);
}

TEST(NvbenchJson, EveryLayoutGivesTheSameMeasurement) {
  const std::string keyed =
      R"x({"Device=0 T=I32": {"device": 0, "axis_values": {"T": {"value": "I32"}}, "summaries": {
    "Average GPU Time (Cold)": {"value": {"type": "float64", "value": "0.002"}},
    "GPU Relative Standard Deviation (Cold)": {"value": {"value": "0.01"}},
    "Average Global Memory Throughput": {"value": {"value": "5e11"}}}}})x";
  const std::string first_lists = R"x([{"index": 0, "device": 0, "max_noise": 0.5,
    "axis_values": [{"name": "T", "value": "I32"}], "summaries": [
    {"name": "Average GPU Time (Cold)", "values": [{"name": "hint", "value": "duration"}, {"name": "value", "value": 0.002}]},
    {"name": "GPU Relative Standard Deviation (Cold)", "values": [{"name": "value", "value": 1.0}]},
    {"name": "Average Global Memory Throughput", "values": [{"name": "value", "value": 5e11}]}]}])x";
  const Measurement expected{.benchmark = "fill",
                             .device = "Test GPU",
                             .axes = {{"T", "I32"}},
                             .time_s = 0.002,
                             .noise = 0.01,
                             .metrics = {{&bandwidth_metric, 5e11}, {&utilization_metric, 0.5}}};
  for (const std::string& states : {"[" + tagged_state() + "]", keyed, first_lists}) {
    const Dataset data = benchmarks_in(nvbench_document(states));
    EXPECT_EQ(data.format, "nvbench-json");
    EXPECT_THAT(data.measurements, ElementsAre(expected)) << states;
    EXPECT_THAT(warning_lines_of(data), ElementsAre());
  }
}

TEST(NvbenchJson, SkippedTimelessAndInvalidStatesCostOnlyThemselves) {
  const Dataset data = benchmarks_in(nvbench_document(R"([{"is_skipped": true, "skip_reason": "too big"},
{"device": 0, "summaries": null},
{"device": 0, "name": "a "quoted" word", "summaries": []},
)" + tagged_state() + "]"));
  EXPECT_THAT(configurations_of(data), ElementsAre("fill T=I32"));
  EXPECT_THAT(warning_lines_of(data),
              ElementsAre("3: a skipped state has no measurement: \"too big\"",
                          "4: state has no times; skipped", "5: record is not a valid JSON object; skipped"));
}

TEST(NvbenchJson, DeepNestingIsRefused) {
  EXPECT_THAT([] { benchmarks_in("{\"benchmarks\": " + std::string(100'000, '[')); },
              testing::ThrowsMessage<Error>(HasSubstr("pasted:1: benchmark JSON may nest 64 deep")));
}

class NvbenchSampleFiles : public testing::Test {
 protected:
  void write_samples(const std::filesystem::path& relative) const {
    const std::array<float, 2> times{0.25F, 0.5F};
    std::filesystem::create_directories((folder_ / relative).parent_path());
    write_file(folder_ / relative, {reinterpret_cast<const char*>(times.data()), sizeof times});
  }

  /// Loads run/out.json, which names that file of samples.
  Dataset load_naming(const std::string& recorded, int count = 2) const {
    const auto summary =
        fmt::format(R"(,{{"tag": "nv/json/bin:nv/cold/sample_times", "data": [)"
                    R"({{"name": "filename", "value": "{}"}}, {{"name": "size", "value": "{}"}}]}})",
                    recorded, count);
    std::filesystem::create_directories(folder_ / "run");
    write_file(folder_ / "run/out.json", nvbench_document("[" + tagged_state(summary) + "]"));
    return load({folder_ / "run/out.json"});
  }

  TemporaryFolder folder_;
};

TEST_F(NvbenchSampleFiles, AreFoundBesideTheJsonWhereverItWasWritten) {
  write_samples("run/out.json-bin/0.bin");
  for (const char* recorded :
       {"out.json-bin/0.bin", "/gone/build/out.json-bin/0.bin", "renamed.json-bin/0.bin"}) {
    const Dataset data = load_naming(recorded);
    EXPECT_THAT(data.measurements.at(0).samples_s, ElementsAre(0.25, 0.5)) << recorded;
    EXPECT_EQ(data.measurements.at(0).time_s, 0.002);
  }
}

TEST_F(NvbenchSampleFiles, OutsideTheJsonsFolderAreNotOpened) {
  write_samples("other/0.bin");
  std::filesystem::create_directories(folder_ / "run");
  std::filesystem::create_directory_symlink(folder_ / "other", folder_ / "run/link");
  for (const std::string& recorded :
       {std::string("../other/0.bin"), std::string("link/0.bin"), (folder_ / "other/0.bin").string()}) {
    const Dataset data = load_naming(recorded);
    EXPECT_THAT(data.measurements.at(0).samples_s, ElementsAre()) << recorded;
    EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("not beside or below the JSON")));
  }
}

TEST_F(NvbenchSampleFiles, OfAnotherSizeLeaveTheSummary) {
  write_samples("run/out.json-bin/0.bin");
  const Dataset data = load_naming("out.json-bin/0.bin", 3);
  EXPECT_THAT(data.measurements.at(0).samples_s, ElementsAre());
  EXPECT_THAT(warning_lines_of(data), ElementsAre(HasSubstr("another size")));
}

}  // namespace
}  // namespace ks::test
