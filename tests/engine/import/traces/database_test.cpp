#include <gmock/gmock.h>

#include "engine/base/files.h"
#include "engine/store/store.h"
#include "tests/engine/import/traces/trace_support.h"
#include "tests/support/failures.h"

namespace ks::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Dataset load_database(const std::string& fixture, const std::string& changes = "") {
  return load_text(database_bytes(trace_fixture_text(fixture) + changes), "t");
}

constexpr Nanoseconds nsight_session_start = 1'700'000'000'000'000'000;

TEST(TraceDatabase, NsightGivesEveryActivityOnTheEpochClock) {
  const Dataset data = load_database("nsight.sql");
  EXPECT_THAT(data.warnings, IsEmpty());
  EXPECT_THAT(data.provenance, ElementsAre(Fact{"GPU", "Test GPU"}));
  EXPECT_THAT(dispatch_lines(data, nsight_session_start),
              ElementsAre("kernel|GPU 0|stream 7|sum(int const*, int)|3000+1250|latency 600|grid 8,2,1 block "
                          "128,1,1|regs 32|shared 1024",
                          "copy|GPU 0|stream 7|[CUDA memcpy HtoD]|1000+500|bytes 4096",
                          "memset|GPU 0|stream 7|[CUDA memset]|2000+300|bytes 64",
                          "range|Host|thread 75|step|500+4500", "range|Host|thread 75|registered|600+100"));
}

TEST(TraceDatabase, NsightProcessesKeepTheirOwnGpusAndCalls) {
  const Dataset data = load_database("nsight.sql", R"(
      INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, streamId, correlationId, globalPid, demangledName) VALUES (3100, 3200, 0, 7, 7, 72 << 24, 1);
      INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (3050, 3060, (72 << 24) + 72, 7, 2))");
  const auto lines = dispatch_lines(data, nsight_session_start);
  EXPECT_THAT(lines.at(0), AllOf(HasSubstr("|GPU 5|process 71 stream 7|"), HasSubstr("latency 600")));
  EXPECT_EQ(lines.at(1), "kernel|GPU 6|process 72 stream 7|sum(int const*, int)|3100+100|latency 50");
}

TEST(TraceDatabase, GraphsRecordedAsBlocksAreNoKernelsAndSayHowToRecordTheirNodes) {
  const Dataset data = load_database("nsight.sql", R"(
      CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE (start, end, deviceId, streamId, globalPid, graphId);
      INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (6000, 9000, 0, 7, 71 << 24, 2))");
  EXPECT_THAT(dispatch_lines(data, nsight_session_start),
              testing::Contains("graph|GPU 0|stream 7|CUDA graph 2|6000+3000"));
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("--cuda-graph-trace=node")));
}

TEST(TraceDatabase, RecordsWithoutTimesAreSkippedAloud) {
  const Dataset data = load_database("nsight.sql",
                                     "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL (start, end, demangledName) "
                                     "VALUES (5, NULL, 1), (9, 8, 1), (-9e18, 9e18, 1)");
  EXPECT_EQ(data.dispatches.size(), 5U);
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("lacks a timestamp"), HasSubstr("before it begins"),
                                               HasSubstr("lacks a timestamp")));
}

TEST(TraceDatabase, RocpdGivesEveryActivityOnce) {
  const Dataset data = load_database("rocpd.sql");
  EXPECT_THAT(data.warnings, IsEmpty());
  EXPECT_THAT(dispatch_lines(data, 500'000'000),
              ElementsAre("kernel|GPU 1|stream 2|blur(float*)|7000+2000|latency 2000|grid 4,4,1 block "
                          "16,8,1|regs 28|shared 256",
                          "copy|GPU 1|stream 2|MEMORY_COPY_DEVICE_TO_HOST|10000+2000|bytes 4096",
                          "range|Host|thread 75|step|1000+19000"));
}

TEST(TraceDatabase, AMergedRocpdKeepsItsProcessesApart) {
  std::string second = replaced_everywhere(trace_fixture_text("rocpd.sql"), "0a1b", "0c2d");
  second = replaced_everywhere(second.substr(0, second.find("CREATE VIEW")), "500005000", "500006000");
  const auto lines = dispatch_lines(load_database("rocpd.sql", second));
  ASSERT_EQ(lines.size(), 6U);
  EXPECT_THAT(lines[0], AllOf(HasSubstr("|process 1 GPU 1|"), HasSubstr("latency 2000")));
  EXPECT_THAT(lines[3], AllOf(HasSubstr("|process 2 GPU 1|"), HasSubstr("latency 1000")));
}

TEST(TraceDatabase, TheEnvironmentNeverReachesASavedFileAndTheSourceIsUntouched) {
  for (const auto* fixture : {"nsight.sql", "rocpd.sql"}) {
    const TemporaryFolder folder;
    const std::string bytes = database_bytes(trace_fixture_text(fixture));
    ASSERT_THAT(bytes, HasSubstr("hunter2"));
    write_file(folder / "in", bytes);
    save_dataset(load({folder / "in"}), folder / "out");
    EXPECT_EQ(read_file(folder / "out").find("hunter2"), std::string::npos);
    EXPECT_TRUE(read_file(folder / "in") == bytes);
    EXPECT_THAT(file_names_in(folder.path()), ElementsAre("in", "out"));
  }
}

TEST(TraceDatabase, ACutDatabaseGivesTheRowsBeforeTheCut) {
  const std::string bytes = database_bytes(trace_fixture_text("nsight.sql") + R"(
      WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4000)
      INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL (start, end, demangledName) SELECT 10000 + i, 10001 + i, 1 FROM n)");
  const Dataset data = load_text(bytes.substr(0, bytes.size() - 20'000), "t");
  EXPECT_THAT(data.dispatches.size(), AllOf(testing::Gt(2000U), testing::Lt(4000U)));
  EXPECT_THAT(warning_lines(data), ElementsAre("t: the file is cut off; what is whole is read",
                                               HasSubstr("cannot be read to its end")));
}

TEST(TraceDatabase, AViewThatNeverEndsCannotHangTheLoad) {
  const Dataset data = load_database("nsight.sql", R"(DROP TABLE NVTX_EVENTS;
      CREATE VIEW NVTX_EVENTS AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i AS start, i AS end FROM n)");
  EXPECT_EQ(data.dispatches.size(), 3U);
  EXPECT_THAT(warning_lines(data), ElementsAre(HasSubstr("NVTX_EVENTS")));
}

TEST(TraceDatabase, OtherDatabasesAreRefusedByName) {
  EXPECT_THAT(refusal_of_text(database_bytes("CREATE TABLE recipes (name)")),
              HasSubstr("t: a SQLite database of an unknown kind"));
  EXPECT_THAT(refusal_of_text(database_bytes("CREATE TABLE StringIds (id, value)")),
              HasSubstr("--trace=cuda"));
  EXPECT_THAT(refusal_of_text(database_bytes("CREATE TABLE rocpd_kernel_dispatch_1 (start_id)")),
              HasSubstr("rocpd convert"));
  EXPECT_THAT(refusal_of_text(std::string("SQLite format 3\0", 16) + std::string(4080, '\0')),
              testing::StartsWith("t: "));
}

}  // namespace
}  // namespace ks::test
