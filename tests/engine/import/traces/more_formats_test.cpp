#include <gmock/gmock.h>

#include "tests/engine/import/traces/trace_support.h"

namespace ks::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> lines_of_trace(const std::string& text) {
  return dispatch_lines(load_text(text, "t"));
}

TEST(MoreFormats, OnnxRuntimesCopiesAreNoKernels) {
  EXPECT_THAT(lines_of_trace(R"([
      {"cat": "Kernel", "pid": -1, "tid": -1, "ts": 1, "dur": 2, "ph": "X", "name": "MemcpyHostToDevice", "args": {"stream": "3", "grid_x": "-1"}},
      {"cat": "Kernel", "pid": -1, "tid": -1, "ts": 4, "dur": 1, "ph": "X", "name": "pool", "args": {"stream": "3",
       "grid_x": "9", "grid_y": "2", "grid_z": "1", "block_x": "64", "block_y": "1", "block_z": "1"}}])"),
              ElementsAre("copy|GPU|stream 3|MemcpyHostToDevice|1000+2000",
                          "kernel|GPU|stream 3|pool|4000+1000|grid 9,2,1 block 64,1,1"));
}

TEST(MoreFormats, XlaKernelsAreTheEventsOnAGpusStreams) {
  EXPECT_THAT(
      lines_of_trace(R"x({"traceEvents": [
      {"ph": "M", "name": "process_name", "pid": 2, "args": {"name": "/device:GPU:1"}},
      {"ph": "M", "name": "process_name", "pid": 9, "args": {"name": "/host:CPU"}},
      {"ph": "M", "name": "thread_name", "pid": 2, "tid": 5, "args": {"name": "Stream #5(Compute)"}},
      {"ph": "M", "name": "thread_name", "pid": 2, "tid": 6, "args": {"name": "XLA Modules"}},
      {"ph": "X", "pid": 9, "tid": 5, "ts": 1, "dur": 1, "name": "fusion", "args": {"correlation_id": "4"}},
      {"ph": "X", "pid": 2, "tid": 6, "ts": 3, "dur": 4, "name": "jit_f"},
      {"ph": "X", "pid": 2, "tid": 5, "ts": 3, "dur": 2, "name": "fusion", "args": {"correlation_id": "4",
       "kernel_details": "regs:20 static_shared:8 dynamic_shared:4 grid:6,1,1 block:32,2,1"}},
      {"ph": "X", "pid": 2, "tid": 5, "ts": 6, "dur": 1, "name": "Memset"}]})x"),
      ElementsAre(
          "kernel|GPU 1|stream 5|fusion|3000+2000|latency 2000|grid 6,1,1 block 32,2,1|regs 20|shared 12",
          "memset|GPU 1|stream 5|Memset|6000+1000"));
}

TEST(MoreFormats, EachLineOfProtonsTraceIsAStreamOfOneGpu) {
  const std::string line =
      R"({"displayTimeUnit":"us","traceEvents":[{"cat":"kernel","dur":1,"name":"k","ph":"X","tid":1,"ts":2}]})";
  const Dataset data =
      load_text(line + "\n" + replaced_everywhere(line, "\"tid\":1", "\"tid\":2") + "\n", "t");
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre("kernel|GPU|stream 1|k|2000+1000", "kernel|GPU|stream 2|k|2000+1000"));
  EXPECT_THAT(data.warnings, IsEmpty());
}

TEST(MoreFormats, RpdGivesKernelsCopiesCallsAndRangesAndItsJsonTheFirstTwo) {
  EXPECT_THAT(lines_of_trace(database_bytes(R"(
      CREATE TABLE rocpd_string (id INTEGER PRIMARY KEY, string);
      INSERT INTO rocpd_string VALUES (1, ''), (2, 'KernelExecution'), (3, 'CopyDeviceToHost'), (4, 'blur'), (5, 'hipLaunchKernel'), (6, 'UserMarker'), (7, 'Barrier');
      CREATE TABLE rocpd_op (id INTEGER PRIMARY KEY, gpuId, queueId, start, end, description_id, opType_id);
      INSERT INTO rocpd_op VALUES (1, 3, 0, 50, 70, 4, 2), (2, 3, 0, 80, 90, 1, 3), (3, 3, 0, 91, 92, 1, 7);
      CREATE TABLE rocpd_api (id INTEGER PRIMARY KEY, tid, start, end, apiName_id, args_id);
      INSERT INTO rocpd_api VALUES (8, 71, 20, 30, 5, 1), (9, 71, 10, 99, 6, 4);
      CREATE TABLE rocpd_api_ops (api_id, op_id);
      INSERT INTO rocpd_api_ops VALUES (8, 1))")),
              ElementsAre("kernel|GPU 3|queue 0|blur|50+20|latency 30",
                          "copy|GPU 3|queue 0|CopyDeviceToHost|80+10", "range|Host|thread 71|blur|10+89"));
  EXPECT_THAT(
      lines_of_trace(
          R"([{}, {"pid": "3", "tid": "0", "name": "blur", "ts": "5", "dur": "2", "ph": "X", "args": {"desc": "KernelExecution"}},
      {"pid": "71", "tid": "71", "name": "hipMalloc", "ts": "1", "dur": "2", "ph": "X", "args": {"desc": "size=64"}}])"),
      ElementsAre("kernel|GPU 3|queue 0|blur|5000+2000"));
}

TEST(MoreFormats, TheDatabasesOfNvprofAndRocprofComputeGiveTheirKernels) {
  EXPECT_THAT(lines_of_trace(database_bytes(R"(
      CREATE TABLE StringTable (_id_ INTEGER PRIMARY KEY, value);
      INSERT INTO StringTable VALUES (1, 'blur');
      CREATE TABLE CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL (start, end, deviceId, streamId, correlationId, name);
      INSERT INTO CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL VALUES (50, 70, 1, 7, 4, 1);
      CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (cbid, start, end, threadId, correlationId);
      INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (211, 10, 20, -5, 4))")),
              ElementsAre("kernel|GPU 1|stream 7|blur|50+20|latency 40"));
  EXPECT_THAT(
      lines_of_trace(database_bytes(R"(
      CREATE TABLE compute_workload (workload_id INTEGER PRIMARY KEY);
      INSERT INTO compute_workload VALUES (1), (2);
      CREATE TABLE compute_kernel (kernel_uuid INTEGER PRIMARY KEY, workload_id, kernel_name);
      INSERT INTO compute_kernel VALUES (5, 1, 'blur'), (6, 2, 'blur');
      CREATE TABLE compute_dispatch (kernel_uuid, gpu_id, start_timestamp, end_timestamp);
      INSERT INTO compute_dispatch VALUES (5, 0, 10, 20), (6, 0, 30, 45))")),
      ElementsAre("kernel|workload 1 GPU 0|queue|blur|10+10", "kernel|workload 2 GPU 0|queue|blur|30+15"));
}

TEST(MoreFormats, BracesAndQuotesInATablesNameStayText) {
  const std::string sql =
      replaced_everywhere(R"(CREATE TABLE "T" (start, end); INSERT INTO "T" VALUES (5, 9))", "\"T\"",
                          R"("rocpd_kernel_dispatch_{'""")");
  EXPECT_THAT(lines_of_trace(database_bytes(sql)), ElementsAre(HasSubstr("|5+4")));
}

TEST(MoreFormats, Rocprofv3JsonGivesWhatCameBeforeACut) {
  const std::string text =
      R"({"rocprofiler-sdk-tool": [{"agents": [{"id": {"handle": 40}, "type": 2, "logical_node_type_id": 1}],
      "strings": {"buffer_records": [{"operations": []}, {"operations": ["hipMalloc", "hipLaunchKernel"]}]},
      "kernel_symbols": [{"kernel_id": 3, "kernel_name": "blur.kd"}],
      "buffer_records": {"hip_api": [{"kind": 1, "operation": 1, "thread_id": 7, "correlation_id": {"internal": 2}, "start_timestamp": 10, "end_timestamp": 15}],
      "kernel_dispatch": [{"correlation_id": {"internal": 2}, "start_timestamp": 50, "end_timestamp": 70, "dispatch_info": {"agent_id": {"handle": 40},
      "queue_id": {"handle": 1}, "kernel_id": 3, "workgroup_size": {"x": 64, "y": 1, "z": 1}, "grid_size": {"x": 256, "y": 1, "z": 1}}}, {"start)";
  const Dataset data = load_text(text, "t");
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre(HasSubstr("kernel|GPU 1|queue 1|blur|50+20|latency 40|grid 4,1,1 block 64,1,1")));
  EXPECT_THAT(data.warnings, ElementsAre(testing::Field(&Warning::loss, Loss::failed)));
}

TEST(MoreFormats, BothPagesOfNsightComputeGiveDurations) {
  const std::string start = "==PROF== Connected\nID,Process Name,Kernel Name,Stream,Device,";
  const auto kernels = ElementsAre("kernel|GPU 0|stream 7|a|0+4832", "kernel|GPU 0|stream 7|b|4832+1500000");
  EXPECT_THAT(
      lines_of_trace(
          start + "gpu__time_duration.sum\n,,,,,nsecond\n0,app,a,7,0,\"4,832\"\n1,app,b,7,0,\"1,500,000\"\n"),
      kernels);
  EXPECT_THAT(
      lines_of_trace(start + "Metric Name,Metric Unit,Metric "
                             "Value\n0,app,a,7,0,Duration,us,4.832\n0,app,a,7,0,Elapsed Cycles,cycle,9\n"
                             "1,app,b,7,0,Duration,msecond,1.50\n"),
      kernels);
  EXPECT_THAT(refusal_of_text(start + "dram__bytes.sum\n0,app,a,7,0,5\n"), HasSubstr("Nsight Compute"));
}

TEST(MoreFormats, NsightsConsoleTableIsCutAtItsRuleAndEndsAtABlankLine) {
  const Dataset data = load_text(
      " Start (ns)  Duration (ns)  GrdX   Device   Strm          Name\n"
      " ----------  -------------  ----  --------  ----  --------------------\n"
      "      1,000            200        H100 (0)     7  io/[CUDA memcpy HtoD]\n"
      "      2,000          1,300     4  H100 (0)     7  [fwd] one/add(int, int)\n"
      "\n ** CUDA API Summary:\n",
      "t");
  EXPECT_THAT(dispatch_lines(data),
              ElementsAre(HasSubstr("copy|H100 (0)|stream 7|io/[CUDA memcpy HtoD]|1000+200"),
                          HasSubstr("kernel|H100 (0)|stream 7|[fwd] one/add(int, int)|2000+1300")));
}

TEST(MoreFormats, ARefusalNamesTheToolThatWroteTheFile) {
  const std::vector<std::pair<std::string, std::string>> files{
      {R"([{"cat": "Session", "ph": "X", "name": "run", "ts": 1, "dur": 1}])", "ONNX Runtime"},
      {R"({"traceEvents": [{"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "/host:CPU"}}]})",
       "JAX or TensorFlow, whose"},
      {R"(,{"args":{"name":"CPU HIP API"},"ph":"M","name":"process_name"})", "results.csv"},
      {R"([{"children": [], "frame": {"name": "ROOT"}, "metrics": {}}])", "Proton's"},
      {std::string("NVR\0\1", 5), "Nsight Compute report"},
      {"Dispatch_ID,Kernel_Name\n", "rocprof-compute"}};
  for (const auto& [text, tool] : files)
    EXPECT_THAT(refusal_of_text(text), AllOf(HasSubstr(tool), testing::Not(HasSubstr("ProfilerActivity"))));
}

}  // namespace
}  // namespace ks::test
