#include "engine/jobs/record/record.h"

#include <gmock/gmock.h>

#include "engine/jobs/record/trace_reader.h"
#include "tests/engine/jobs/jobs.h"
#include "tests/support/failures.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

std::string entry_bytes(TraceEntry entry, const std::string& text = {}) {
  entry.text_bytes = static_cast<std::uint32_t>(text.size());
  return std::string(reinterpret_cast<const char*>(&entry), sizeof(entry)) + text;
}

}  // namespace

TEST(Record, AStreamCutAtAnyByteGivesEveryKernelAndCountsWhatWasLost) {
  using Kind = TraceEntry::Kind;
  const std::string stream =
      entry_bytes({.kind = Kind::kernel, .stream = 7, .begin_ns = 10, .end_ns = 15}, "gemm") +
      entry_bytes({.kind = Kind::dropped, .bytes = 3}) +
      entry_bytes({.kind = Kind::kernel, .stream = 7, .begin_ns = 20, .end_ns = 22}) +
      entry_bytes({.kind = Kind::kernel}) + entry_bytes({.kind = Kind::end});
  TraceReader reader(true);
  Dataset batch;
  for (const char byte : stream) {
    EXPECT_FALSE(reader.has_ended_in_order());
    reader.buffer() += byte;
    reader.read_into(batch);
  }
  ASSERT_EQ(batch.dispatches.size(), 2U);
  EXPECT_EQ(batch.dispatches.names[batch.dispatches[1].name], "gemm");
  EXPECT_EQ(batch.dispatches.lanes[batch.dispatches[1].lane], (Lane{"GPU 0", "stream 7"}));
  EXPECT_EQ(reader.lost_count(), 4U);
  EXPECT_TRUE(reader.has_ended_in_order());

  reader.buffer() = entry_bytes({.kind = Kind::kernel, .name = 9});
  EXPECT_THROW(reader.read_into(batch), Error);
}

TEST(Record, AProgramThatUsesNoGpuIsSaidToAndWritesNoFile) {
  const TemporaryFolder folder;
  Outbox outbox;
  outbox.open(folder / "out.kscope", StoreWriter::Mode::replace);
  EXPECT_THAT(message_thrown_by([&] {
                record_by_injection({"true"}, {"unused.so", "/dev/null"}, RecordScope::device, outbox, {});
              }),
              testing::HasSubstr("ran nothing on a GPU"));
  outbox.finish({});
  EXPECT_THAT(file_names_in(folder.path()), testing::IsEmpty());
}

TEST(Record, RocprofsOutputIsCollectedWhenTheProgramEnds) {
  // A stand-in that writes one row where rocprofv3 would, and then runs the program.
  const TemporaryFolder folder;
  write_file(folder / "rocprofv3", R"(#!/bin/sh
mkdir "$5/node" && printf '%s\n' Kind,Agent_Id,Queue_Id,Kernel_Name,Start_Timestamp,End_Timestamp \
  KERNEL_DISPATCH,1,1,saxpy,100,350 > "$5/node/12_kernel_trace.csv"
shift 6 && exec "$@"
)");
  std::filesystem::permissions(folder / "rocprofv3", std::filesystem::perms::owner_all);
  ::setenv("PATH", (folder.path().string() + ":/usr/bin:/bin").c_str(), 1);
  Outbox outbox;
  outbox.open(folder / "out.kscope", StoreWriter::Mode::replace);
  EXPECT_EQ(record_by_rocprof({"sh", "-c", "exit 5"}, RecordScope::device, outbox, {}).code, 5);
  outbox.finish({});
  const Dataset data = read_store(folder / "out.kscope");
  ASSERT_EQ(data.dispatches.size(), 1U);
  EXPECT_EQ(data.dispatches[0].duration(), 250);
}

}  // namespace ks::test
