#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sys/stat.h>

#include <fstream>
#include <thread>

#include "engine/base/files.h"
#include "engine/store/store.h"
#include "tests/engine/import/traces/trace_support.h"
#include "tests/support/failures.h"
#include "tests/support/linked_trace.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Collection : public testing::Test {
 protected:
  void put(const std::string& name, const std::string& text) {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name) << text;
  }
  void put_rocprof(const std::string& name, Nanoseconds begin) {
    put(name, fmt::format("KernelName,gpu-id,queue-id,BeginNs,EndNs\nk,0,1,{},{}\n", begin, begin + 100));
  }
  void put_pytorch(const std::string& name, int rank, Nanoseconds base) {
    put(name, fmt::format(R"({{"distributedInfo": {{"rank": {}}}, "traceEvents": [
        {{"ph": "X", "cat": "kernel", "name": "k", "pid": 0, "tid": 7, "ts": 5, "dur": 1}}], "baseTimeNanoseconds": {}}})",
                          rank, base));
  }
  void put_measurements(const std::string& name, const std::vector<std::string>& benchmarks) {
    Dataset data;
    for (const auto& benchmark : benchmarks)
      data.measurements.push_back({.benchmark = benchmark, .axes = {{"T", "I32"}}, .time_s = 1});
    save_dataset(data, folder_ / name);
  }

  static constexpr Nanoseconds epoch = 1'700'000'000'000'000'000;
  TemporaryFolder folder_;
};

TEST_F(Collection, RanksKeepTheirDevicesAndMeetOnTheWallClock) {
  put_pytorch("host2.json", 1, epoch + 300);
  put_pytorch("host10.json", 0, epoch);
  const Dataset data = load({folder_.path()});
  EXPECT_THAT(dispatch_lines(data, epoch), ElementsAre("kernel|rank 1 GPU 0|stream 7|k|5300+1000",
                                                       "kernel|rank 0 GPU 0|stream 7|k|5000+1000"));
  EXPECT_THAT(data.warnings, IsEmpty());
}

TEST_F(Collection, TwoJobsWithTheSameRankAreToldApartByFile) {
  put_pytorch("a.json", 0, epoch);
  put_pytorch("b.json", 0, epoch);
  EXPECT_THAT(dispatch_lines(load({folder_.path()})),
              ElementsAre(HasSubstr("|a GPU 0|"), HasSubstr("|b GPU 0|")));
}

TEST_F(Collection, FilesOfOneMachineKeepTheirClockAndOthersStartTogetherAloud) {
  put_rocprof("rank0/results.csv", 5000);
  put_rocprof("rank1/results.csv", 5050);
  put_rocprof("rank2/results.csv", 900'000'000'000'000);
  const Dataset data = load({folder_.path()});
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre("kernel|rank0 GPU 0|queue 1|k|5000+100", "kernel|rank1 GPU 0|queue 1|k|5050+100",
                          "kernel|rank2 GPU 0|queue 1|k|5000+100"));
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("rank2/results.csv: its clock cannot be related")));
}

TEST_F(Collection, OneRunInTwoFormatsCountsOnceAndOtherFilesAreSkippedAloud) {
  put("results.csv", "KernelName,BeginNs,EndNs\nCopyTiles,800010250,800014999\n");
  put("results.json", trace_fixture_text("rocprof.json"));
  put("results.stats.csv", "Name,Calls,TotalDurationNs,AverageNs,Percentage\n");
  put("notes.txt", "to do");
  put(".git/config", "hidden");
  const Dataset data = load({folder_.path()});
  EXPECT_EQ(data.dispatches.size(), 3U);
  EXPECT_THAT(warning_lines(data),
              testing::UnorderedElementsAre(
                  HasSubstr("barriers"), HasSubstr("results.csv: it holds the same kernels"),
                  HasSubstr("notes.txt: not a known format"), HasSubstr("only statistics")));
}

TEST_F(Collection, ATraceBesideItsOwnImportCountsOnce) {
  put_rocprof("run.csv", 10);
  save_dataset(load({folder_.path()}), folder_ / "run.kscope");
  EXPECT_THAT(dispatch_lines(load({folder_.path()})), ElementsAre("kernel|GPU 0|queue 1|k|10+100"));
}

TEST_F(Collection, OfARocprofComputeWorkloadOnlyTheTimingPassIsRead) {
  const std::string header = "Kernel_Name,GPU_ID,DispatchNs,Start_Timestamp,End_Timestamp,CompleteNs\n";
  put("SQ_WAVES.csv", header + "k,2,1000,90000000,90000100,2000\n");
  put("pmc_perf.csv", header + "k,2,,90000000,90000100,\n");
  put("timestamps.csv", header + "k,2,89999000,90000000,90000100,90000200\n");
  put("sysinfo.csv", "workload_name\napp\n");
  put("perfmon/pmc_perf_0.txt", "pmc: SQ_WAVES\n");
  const Dataset data = load({folder_.path()});
  EXPECT_THAT(dispatch_lines(data), ElementsAre("kernel|GPU 2|queue|k|90000000+100|latency 1000"));
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("of 3 passes, only timestamps.csv is read")));
  EXPECT_THAT(dispatch_lines(load({folder_ / "SQ_WAVES.csv"})),
              ElementsAre("kernel|GPU 2|queue|k|90000000+100"));
}

TEST_F(Collection, OfRocprofv3sPassesTheFirstIsReadWithAllItsRanks) {
  for (const int pass : {1, 2}) {
    for (const int rank : {0, 1})
      put_rocprof(fmt::format("pmc_{0}/node/{0}{1}_kernel_trace.csv", pass, rank), 1000 * pass + rank);
  }
  EXPECT_THAT(dispatch_lines(load({folder_.path()})),
              ElementsAre("kernel|10 GPU 0|queue 1|k|1000+100", "kernel|11 GPU 0|queue 1|k|1001+100"));
}

TEST_F(Collection, AKernelInBothATraceAndItsCounterFileCountsOnce) {
  put("7_kernel_trace.csv", "Kernel_Name,Agent_Id,Start_Timestamp,End_Timestamp\na,1,10,20\nb,1,30,40\n");
  put("7_counter_collection.csv",
      "Kernel_Name,Agent_Id,Counter_Name,Start_Timestamp,End_Timestamp\nb,1,X,30,40\nb,1,Y,30,40\nc,1,X,50,"
      "60\n");
  EXPECT_THAT(dispatch_lines(load({folder_.path()})),
              testing::UnorderedElementsAre("kernel|Agent 1|queue|a|10+10", "kernel|Agent 1|queue|b|30+10",
                                            "kernel|Agent 1|queue|c|50+10"));
}

TEST_F(Collection, TheTablesOfRocpdConvertAreOneProcess) {
  put("out_kernel_trace.csv",
      "Kernel_Name,Agent_Id,Correlation_Id,Start_Timestamp,End_Timestamp,Duration\nk,1,4,50,70,20\n");
  put("out_regions_trace.csv",
      "Domain,Function,Thread_Id,Correlation_Id,Start_Timestamp,End_Timestamp\nHIP_RUNTIME_API,"
      "hipLaunchKernel,7,4,10,20\n");
  const Dataset data = load({folder_.path()});
  EXPECT_THAT(dispatch_lines(data), ElementsAre("kernel|Agent 1|queue|k|50+20|latency 40"));
  EXPECT_THAT(data.warnings, IsEmpty());
}

TEST_F(Collection, ASavedFileMayBeEmpty) {
  put_measurements("run.kscope", {});
  EXPECT_TRUE(load({folder_.path()}).empty());
}

TEST_F(Collection, AFileThatIsNamedMustBeReadable) {
  put_rocprof("a.csv", 10);
  put("b.txt", "to do");
  EXPECT_THAT(message_thrown_by([&] {
                load({folder_ / "a.csv", folder_ / "b.txt"});
              }),
              HasSubstr("b.txt: not a known format"));
  EXPECT_EQ(load({folder_ / "a.csv", folder_ / "./a.csv"}).dispatches.size(), 1U);
}

TEST_F(Collection, OnlyBenchmarksThatCollideGetAFileAxis) {
  put_measurements("new.kscope", {"scan", "sort"});
  put_measurements("old.kscope", {"scan", "copy"});
  std::vector<std::string> labels;
  for (const Measurement& row : load({folder_.path()}).measurements)
    labels.push_back(row.benchmark + " " + row.axes.label());
  EXPECT_THAT(labels, ElementsAre("scan T=I32 File=new.kscope", "sort T=I32", "scan T=I32 File=old.kscope",
                                  "copy T=I32"));
}

TEST_F(Collection, AWindowCountsFromTheEarliestDispatchOfAllFiles) {
  put_pytorch("a.json", 1, epoch + 4000);
  put_pytorch("b.json", 0, epoch);
  EXPECT_THAT(dispatch_lines(load({folder_.path()}, {.from = 2000}), epoch),
              ElementsAre("kernel|rank 1 GPU 0|stream 7|k|9000+1000"));
  EXPECT_THAT(warning_lines(load({folder_.path()}, {.from = 9000})),
              ElementsAre(HasSubstr("no dispatch lies between")));
  EXPECT_THAT(message_thrown_by([&] { load({folder_.path()}, {.from = 2, .to = 1}); }),
              HasSubstr("--from is after --to"));
}

TEST_F(Collection, AWindowKeepsLaunchLatencyAndAppliesToSavedFiles) {
  const LoadOptions window{.from = 1900, .to = 2100};
  EXPECT_THAT(dispatch_lines(load({trace_fixture("nsys.csv")}, window)),
              ElementsAre(HasSubstr("3000+1250|latency 600")));
  save_dataset(load({trace_fixture("nsys.csv")}), folder_ / "saved");
  EXPECT_THAT(dispatch_lines(load({folder_ / "saved"}, window)),
              ElementsAre(HasSubstr("3000+1250|latency 600")));
}

TEST_F(Collection, AWindowAppliesToAPipe) {
  ASSERT_EQ(mkfifo((folder_ / "pipe").c_str(), 0600), 0);
  const std::jthread writer([&] { put("pipe", trace_fixture_text("rocprof.csv")); });
  EXPECT_THAT(dispatch_lines(load({folder_ / "pipe"}, {.to = 1})), ElementsAre(HasSubstr("|fill|")));
}

TEST_F(Collection, EachFileKeepsItsLinksAndCodeThatTheyDisputeIsDropped) {
  Dataset second = linked_trace(70'000);
  second.kernel_code.at({{}, "scan", "sm_90"}).digest = "other";
  save_dataset(linked_trace(), folder_ / "a.kscope");
  save_dataset(second, folder_ / "b.kscope");
  const Dataset data = load({folder_.path()});
  EXPECT_THAT(link_lines(data), ElementsAre("a host: aten::scan > launch scan > 50 ns > a GPU 0: scan",
                                            "a host: aten::sort > launch sort > 50 ns > a GPU 0: sort",
                                            "b host: aten::scan > launch scan > 50 ns > b GPU 0: scan",
                                            "b host: aten::sort > launch sort > 50 ns > b GPU 0: sort"));
  EXPECT_EQ(data.tracks.at(1).device, "b GPU 0");
  EXPECT_EQ(data.tracks.at(1).points[0].time, data.dispatches[2].begin);
  EXPECT_THAT(kernel_metric_lines(data), ElementsAre("scan: scan", "sort: sort", "scan: scan", "sort: sort"));
  ASSERT_EQ(data.kernel_code.size(), 1U);
  EXPECT_EQ(data.kernel_code.begin()->first.kernel, "sort");
}

TEST_F(Collection, AWindowCropsHostEventsAndTracksAndKeepsOnlyWholeLinks) {
  save_dataset(linked_trace(), folder_ / "saved");
  const Dataset data = load({folder_ / "saved"}, {.from = 500});
  EXPECT_THAT(link_lines(data), ElementsAre("host: aten::sort > launch sort > 50 ns > GPU 0: sort"));
  EXPECT_EQ(data.host.events.size(), 2U);
  EXPECT_EQ(data.tracks.at(0).points.size(), 1U);
  EXPECT_THAT(link_lines(load({folder_ / "saved"}, {.from = 1000})), IsEmpty());
}

TEST_F(Collection, ASavedFileWithADamagedHeaderIsNotTakenForAnotherKind) {
  for (const std::size_t byte : {3, 70}) {
    save_dataset(linked_trace(), folder_ / "whole");
    std::string bytes = read_file(folder_ / "whole");
    bytes[byte] ^= 1;
    write_file(folder_ / "damaged", bytes);
    EXPECT_THAT(message_thrown_by([&] { load({folder_ / "damaged"}); }),
                HasSubstr("damaged: the file is damaged"));
  }
}

}  // namespace
}  // namespace ks::test
