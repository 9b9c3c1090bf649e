#include <gmock/gmock.h>
#include <sys/stat.h>

#include "engine/base/files.h"
#include "engine/store/sketch_table.h"
#include "engine/store/store.h"
#include "tests/support/trace_builder.h"

namespace ks::test {
namespace {

/// One group for the whole trace.
std::vector<SavedTrack> coarsest_sketch(const Dataset& data, const std::stop_token& /*stop*/ = {}) {
  const DispatchTable& table = data.dispatches;
  return {{LaneId{0}, true, {{.begin = table[0].begin, .end = table[table.size() - 1].end, .longest = 600}}}};
}

class StoredSketch : public testing::Test {
 protected:
  /// A small file gets none by itself.
  void save_with_sketch(const std::string& edit_sql = "") const {
    const Dataset data = steady_trace(100);
    save_dataset(data, path);
    auto database = sqlite::Database::open_for_writing(path);
    store::write_sketch(database, coarsest_sketch(data));
    database.execute(edit_sql);
  }

  void expect_sketch_of_a_million() const {
    const auto sketch = find_sketch(path);
    if (!sketch) FAIL() << "there is no sketch";
    EXPECT_EQ(sketch->dispatch_count, 1'000'000U);
    EXPECT_EQ(sketch->outline.dispatches.lanes.size(), 1U);
    EXPECT_TRUE(sketch->tracks ==
                (std::vector<SavedTrack>{{LaneId{0}, true, {{.end = 999'999'600, .longest = 600}}}}));
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder / "a.kscope";
};

TEST_F(StoredSketch, SavingALongTraceAddsOne) {
  save_dataset(steady_trace(999'999), path, {}, coarsest_sketch);
  EXPECT_FALSE(find_sketch(path));
  save_dataset(steady_trace(1'000'000), path, {}, coarsest_sketch);
  expect_sketch_of_a_million();
}

TEST_F(StoredSketch, ALongRecordingGetsOneWhenItEnds) {
  StoreWriter writer(path, StoreWriter::Mode::replace);
  writer.append(steady_trace(10));
  Dataset rest = steady_trace(1'000'000);
  rest.dispatches.rewrite([](const Dispatch& row) { return row.begin >= 10'000; });
  writer.append(rest);
  writer.finish(coarsest_sketch);
  expect_sketch_of_a_million();
}

TEST_F(StoredSketch, LaterResultsOutdateIt) {
  for (const Dataset& more :
       {steady_trace(1), Dataset{.measurements = {{.benchmark = "scan", .time_s = 1}}}}) {
    save_with_sketch();
    ASSERT_TRUE(find_sketch(path));
    StoreWriter writer(path, StoreWriter::Mode::extend);
    writer.append(more);
    writer.finish();
    EXPECT_FALSE(find_sketch(path));
  }
}

TEST_F(StoredSketch, DamageToItCostsNoResult) {
  for (const char* damage : {"UPDATE sketch SET lane_id = 9", "UPDATE sketch SET groups = zeroblob(48)",
                             "UPDATE sketch SET groups = ''", "ALTER TABLE sketch DROP COLUMN is_busy"}) {
    save_with_sketch(damage);
    EXPECT_FALSE(find_sketch(path)) << damage;
    EXPECT_EQ(read_store(path).dispatches.size(), 100U) << damage;
  }
}

TEST_F(StoredSketch, OtherFilesHaveNoneAndAPipeIsNotOpened) {
  write_file(folder / "a.csv", "KernelName,BeginNs,EndNs\n");
  ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
  save_with_sketch("PRAGMA user_version = 3");
  for (const char* name : {"a.csv", "pipe", "missing", ".", "a.kscope"})
    EXPECT_FALSE(find_sketch(folder / name)) << name;
}

}  // namespace
}  // namespace ks::test
