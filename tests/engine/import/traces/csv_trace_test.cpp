#include <gmock/gmock.h>

#include "engine/import/limits.h"
#include "tests/engine/import/traces/trace_support.h"

namespace ks::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string short_rocprof_header = "KernelName,gpu-id,BeginNs,EndNs\n";

TEST(CsvTrace, RocprofGivesLaunchDetailsInBlocksAndKeepsKernelsOfZeroLength) {
  const Dataset data = load({trace_fixture("rocprof.csv")});
  EXPECT_EQ(data.format, "rocprof-csv");
  EXPECT_THAT(data.warnings, IsEmpty());
  EXPECT_THAT(
      dispatch_lines(data, 900'000'000'000),
      ElementsAre("kernel|GPU 2|queue 0|void scale<float, 4>(float*, int)|9000+3000|latency 8000|grid 4,1,1 "
                  "block 256,1,1|regs 24|shared 512",
                  "kernel|GPU 2|queue 1|fill|5000+0|latency 3000|grid 2,1,1 block 256,1,1|regs 4|shared 0",
                  "kernel|GPU 2|queue 0|void scale<float, 4>(float*, int)|20000+4500|latency 6000|grid 4,1,1 "
                  "block 256,1,1|regs 24|shared 512"));
}

TEST(CsvTrace, Rocprofv2NamesReadTheSameWithAndWithoutQuotes) {
  const Dataset data = load({trace_fixture("rocprofv2.csv")});
  EXPECT_THAT(data.warnings, IsEmpty());
  EXPECT_THAT(
      dispatch_lines(data, 700'000'000'000),
      ElementsAre(
          "kernel|GPU 4|queue 1|shift(int*, int)|1000+2000|grid 64,1,1 block 64,1,1|regs 8|shared 0",
          "kernel|GPU 4|queue 1|shift(int*, int)|4000+2500|grid 64,1,1 block 64,1,1|regs 8|shared 0"));
}

TEST(CsvTrace, Rocprofv2OperationsAreToldApartAndBarriersAreLeftOut) {
  const Dataset data = load_text(
      "Domain,Operation,Kernel_Name,Start_Timestamp,Stop_Timestamp,Correlation_ID\n"
      "HIP_OPS_DOMAIN,CopyHostToDevice,,10,20,1\nHIP_OPS_DOMAIN,FillBuffer,,20,25,2\n"
      "HIP_OPS_DOMAIN,KernelExecution,\"shift\",30,45,3\nHIP_OPS_DOMAIN,Marker,,45,46,4\n",
      "t");
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre("copy|GPU|queue|CopyHostToDevice|10+10", "memset|GPU|queue|FillBuffer|20+5",
                          "kernel|GPU|queue|shift|30+15"));
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("barriers")));
}

TEST(CsvTrace, Rocprofv3FilesOfOneProcessShareDevicesAndLaunchCalls) {
  const Dataset data =
      load({trace_fixture("71_kernel_trace.csv"), trace_fixture("71_memory_copy_trace.csv"),
            trace_fixture("71_hip_api_trace.csv"), trace_fixture("71_marker_api_trace.csv")});
  EXPECT_EQ(data.format, "rocprofv3-csv");
  EXPECT_THAT(data.warnings, IsEmpty());
  EXPECT_THAT(dispatch_lines(data, 500'000'000'000),
              ElementsAre("kernel|Agent 2|stream 3|blur(float*, \"wide\")|7000+2000|latency 2000|grid 4,4,1 "
                          "block 16,8,1|regs 24|shared 256",
                          "copy|Agent 2|stream 3|MEMORY_COPY_HOST_TO_DEVICE|2000+2000|latency 500",
                          "range|Host|thread 71|step\none|1000+9000"));
}

TEST(CsvTrace, ARowForEachCounterIsOneDispatch) {
  const Dataset data = load_text(
      "Agent_Id,Kernel_Name,Counter_Name,Start_Timestamp,End_Timestamp\n"
      "1,a,WAVES,10,20\n1,a,CYCLES,10,20\n1,a,WAVES,30,45\n1,a,CYCLES,30,45\n",
      "t");
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre("kernel|Agent 1|queue|a|10+10", "kernel|Agent 1|queue|a|30+15"));
}

TEST(CsvTrace, NsightReportsInOneFileGiveCopiesMemsetsAndLatency) {
  const Dataset data = load({trace_fixture("nsys.csv")});
  EXPECT_THAT(data.warnings, IsEmpty());
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre("copy|Test GPU (0)|stream 7|[CUDA memcpy Host-to-Device]|1000+500|bytes 4194000",
                          "memset|Test GPU (0)|stream 7|[CUDA memset]|2000+300|bytes 1000",
                          "kernel|Test GPU (0)|stream 7|sum(int const*, int)|3000+1250|latency 600|grid "
                          "8,2,1 block 128,1,1|regs 32|shared 3000"));
}

TEST(CsvTrace, NvprofTakesEachColumnsUnitAndDropsLaunchNumbersAndPageFaults) {
  const Dataset data = load({trace_fixture("nvprof.csv")});
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre("copy|Test GPU (0)|stream 7|[CUDA memcpy HtoD]|250000000+80500|bytes 2097152",
                          "kernel|Test GPU (0)|stream 7|sum(int const*, int[2])|250100000+12345|grid 64,1,1 "
                          "block 256,1,1|regs 20|shared 1600"));
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("page faults")));
}

TEST(CsvTrace, EachNvprofTableHasItsOwnUnits) {
  const std::string header = "Start,Duration,Device,Stream,Name\n";
  const Dataset data =
      load_text(header + "ms,us,,,\n1,2,A,7,k\n" + header + "s,ms,,,\n1,2,A,7,k\nbroken\n", "t");
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre("kernel|A|stream 7|k|1000000+2000", "kernel|A|stream 7|k|1000000000+2000000"));
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("several processes"), HasSubstr("t:7: ")));
}

TEST(CsvTrace, AMissingUnitIsAssumedAloudOrSetByTheUser) {
  const std::string text = "Start,Duration,Device,Stream,Name\n1,2,A,7,k\n";
  const Dataset assumed = load_text(text, "t");
  EXPECT_THAT(dispatch_lines(assumed), ElementsAre("kernel|A|stream 7|k|1000+2000"));
  EXPECT_THAT(warning_lines(assumed), ElementsAre(HasSubstr("assuming µs (set it with --time-unit)")));
  const Dataset set = load_text(text, "t", {.time_unit_s = 1e-3});
  EXPECT_THAT(dispatch_lines(set), ElementsAre("kernel|A|stream 7|k|1000000+2000000"));
  EXPECT_THAT(set.warnings, IsEmpty());
}

TEST(CsvTrace, DecimalCommasAndDigitGroupsAreReadAndNamed) {
  const Dataset data = load_text("Start (µs);Duration (ns);Device;Strm;Name\n1,250;1.234.567;A;7;k\n", "t");
  EXPECT_THAT(dispatch_lines(data), ElementsAre("kernel|A|stream 7|k|1250+1234567"));
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("decimal comma"), HasSubstr("digit groups")));
}

TEST(CsvTrace, EachBadRowCostsOnlyItselfAndIsNamedByLine) {
  const Dataset data = load_text("title\n" + short_rocprof_header +
                                     "a,0,10,20\nb,0,30,25\nc,0,0,0\n\"d,0,40,50\ne,0,soon,60\n"
                                     "f,0,70,\n" +
                                     short_rocprof_header + "g,0,80,90\nh,0,10",
                                 "t");
  EXPECT_THAT(dispatch_lines(data), ElementsAre("kernel|GPU 0|queue|a|10+10", "kernel|GPU 0|queue|g|80+10"));
  EXPECT_THAT(warning_lines(data),
              ElementsAre("t:4: \"b\" ends at 25 ns, before it begins at 30 ns; skipped",
                          "t:5: the timestamps are 0; row skipped", HasSubstr("t:6: "),
                          "t:7: BeginNs is \"soon\", which is no time; row skipped",
                          "t:8: EndNs is \"\", which is no time; row skipped",
                          "t:11: 3 cells where the header has 4, so the file seems cut off; row skipped"));
}

TEST(CsvTrace, ANameThatIsCutOffDoesNotBecomeAKernel) {
  const Dataset data = load_text("Start (ns),Duration (ns),Strm,Name\n1,2,7,\"sum(int)\"\n5,2,7,\"su", "t");
  EXPECT_EQ(data.dispatches.size(), 1U);
  EXPECT_THAT(warning_lines(data), ElementsAre("t:3: the file is cut off inside a cell; row skipped"));
}

TEST(CsvTrace, StraySpacesMakeNoNewKernelAndTotalsMakeNone) {
  const Dataset data = load_text(
      short_rocprof_header + "void a,0,1,2\n\" void\u00a0a.kd \",0,3,4\n,0,4,6\nTotal,0,4,6\n", "t");
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre("kernel|GPU 0|queue|void a|1+1", "kernel|GPU 0|queue|void a|3+1"));
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("t:4: it names no kernel"), HasSubstr("t:5: ")));
}

TEST(CsvTrace, AMissingColumnIsNamed) {
  EXPECT_THAT(refusal_of_text("KernelName,gpu-id,BeginNs\na,0,1\n"), HasSubstr("kernel's end or duration"));
  EXPECT_THAT(refusal_of_text("KernelName,gpu-id,EndNs\na,0,1\n"), HasSubstr("kernel's start"));
  EXPECT_THAT(refusal_of_text("Start (ns),Duration (ns),Strm\n1,2,7\n"), HasSubstr("kernel's name"));
}

TEST(CsvTrace, DurationsThatCannotBeTrueGetAWarning) {
  const Dataset data =
      load_text(short_rocprof_header + "slow,0,5,7200000000005\nunstarted,0,0,7200000000005\n", "t");
  EXPECT_THAT(dispatch_lines(data), ElementsAre("kernel|GPU 0|queue|slow|5+7200000000000"));
  EXPECT_THAT(warning_lines(data),
              ElementsAre(HasSubstr("t:2: \"slow\" lasts 2 h"), HasSubstr("timestamps is missing")));
}

TEST(CsvTrace, TimestampsThatASpreadsheetRoundedNeverBecomeDurations) {
  EXPECT_THAT(refusal_of_text(short_rocprof_header + "a,0,8.1097E+14,8.1097E+14\n"),
              HasSubstr("t:2: a spreadsheet rounded"));
  const Dataset data = load_text(
      "KernelName,DispatchNs,BeginNs,EndNs,DurationNs\na,8.1097E+14,8.1097E+14,8.1097E+14,4321\n", "t");
  EXPECT_THAT(dispatch_lines(data), ElementsAre("kernel|GPU|queue|a|810970000000000+4321"));
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("durations are exact")));
}

TEST(CsvTrace, FilesWithoutEventsSayHowToRecordThem) {
  EXPECT_THAT(refusal_of_text("Name,Calls,TotalDurationNs,AverageNs,Percentage\nk,3,300,100,100\n"),
              AllOf(HasSubstr("only statistics"), HasSubstr("--kernel-trace")));
  EXPECT_THAT(refusal_of_text("Time (%),Total Time (ns),Instances,Avg (ns),Name\n100,300,3,100,k\n"),
              AllOf(HasSubstr("only statistics"), HasSubstr("cuda_gpu_trace")));
  EXPECT_THAT(refusal_of_text("Type,Time(%),Time,Calls,Avg,Min,Max,Name\n"), HasSubstr("--print-gpu-trace"));
  EXPECT_THAT(refusal_of_text("Index,KernelName,gpu-id,grd\n0,k,0,64\n"),
              AllOf(HasSubstr("no timestamps"), HasSubstr("--timestamp on")));
  EXPECT_THAT(refusal_of_text(short_rocprof_header), HasSubstr("no kernels; record with"));
}

TEST(CsvTrace, RowsThatDifferInOneCellGetTheirOwnLaneAndLaunch) {
  const Dataset data = load_text(
      "KernelName,gpu-id,queue-id,grd,wgr,arch_vgpr,lds,BeginNs,EndNs\n"
      "k,0,0,8,2,16,0,1,2\nk,1,0,4,2,16,0,1,2\nk,0,1,8,2,16,64,1,2\nk,0,0,8,2,16,0,1,2\n",
      "t");
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre("kernel|GPU 0|queue 0|k|1+1|grid 4,1,1 block 2,1,1|regs 16|shared 0",
                          "kernel|GPU 1|queue 0|k|1+1|grid 2,1,1 block 2,1,1|regs 16|shared 0",
                          "kernel|GPU 0|queue 1|k|1+1|grid 4,1,1 block 2,1,1|regs 16|shared 64",
                          "kernel|GPU 0|queue 0|k|1+1|grid 4,1,1 block 2,1,1|regs 16|shared 0"));
}

TEST(CsvTrace, ARepeatedLaunchStaysRightAmongTooManyToRemember) {
  constexpr std::size_t rows = 90'000;
  const auto grid = [](std::size_t row) { return row % 10 == 5 ? 5 : row + 10; };
  std::string text = "KernelName,BeginNs,EndNs,grd,wgr\n";
  for (std::size_t row = 0; row < rows; ++row) text += "k,1,2," + std::to_string(grid(row)) + ",1\n";
  const DispatchTable table = load_text(text, "t").dispatches;
  ASSERT_EQ(table.size(), rows);
  for (std::size_t row = 0; row < rows; ++row)
    ASSERT_EQ(table.launches[table[row].launch].grid[0], grid(row));
}

TEST(CsvTrace, ARowWithMoreCellsThanTheLimitCostsOnlyItself) {
  const std::string wide = "a,0,1,2" + std::string(2 * limits::csv_columns, ',') + "x\n";
  const Dataset data = load_text(short_rocprof_header + wide + "b,0,3,4\n", "t");
  EXPECT_THAT(dispatch_lines(data), ElementsAre("kernel|GPU 0|queue|b|3+1"));
  EXPECT_THAT(warning_lines(data),
              ElementsAre(AllOf(HasSubstr("t:2: "), HasSubstr("where the header has 4"))));
}

TEST(CsvTrace, WarningsPastTheCapAreCounted) {
  std::string text = short_rocprof_header + "a,0,1,2\n";
  for (std::size_t i = 0; i < limits::line_warnings + 1500; ++i) text += "a,0,2,1\n";
  const Dataset data = load_text(text, "t");
  ASSERT_EQ(data.warnings.size(), limits::line_warnings + 1);
  EXPECT_EQ(data.warnings.back().message, "further warnings not listed: 1,500");
}

TEST(CsvTrace, ARowPastTheLimitIsRefused) {
  EXPECT_THAT(
      refusal_of_text(short_rocprof_header + std::string(limits::record_bytes + limits::mebibyte, 'x')),
      HasSubstr("line 2 is longer than the limit of 16 MiB"));
}

}  // namespace
}  // namespace ks::test
