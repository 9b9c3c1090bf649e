#include <gtest/gtest.h>

#include "engine/base/files.h"
#include "engine/store/store.h"
#include "tests/support/datasets.h"

namespace ks::test {
namespace {

/// What a user's own SQLite would see: no limits, and no function of ours.
sqlite::Database saved_and_opened_plainly(const Dataset& data, const TemporaryFolder& folder) {
  save_dataset(data, folder / "a.kscope");
  return sqlite::Database::open_for_writing(folder / "a.kscope");
}

void expect_view_row(const sqlite::Statement& seen, const DispatchTable& table, const Dispatch& row) {
  EXPECT_EQ(seen.text(1), table.names[row.name]);
  EXPECT_EQ(seen.text(2), table.lanes[row.lane].queue);
  EXPECT_EQ(seen.integer(3), row.begin);
  EXPECT_EQ(seen.integer(4), row.end);
  EXPECT_EQ(seen.optional_integer(5).value_or(unknown_time), row.queued);
  EXPECT_EQ(seen.integer(6), row.launch == LaunchId::none ? 0 : table.launches[row.launch].block[1]);
  EXPECT_EQ(seen.is_null(7), row.measurement == MeasurementId::none);
  EXPECT_EQ(static_cast<MeasurementId>(seen.integer(7) - 1), row.measurement);
}

TEST(StoreViews, PlainSqlGivesEveryDispatchExactly) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const TemporaryFolder folder;
    const Dataset data = random_dataset(seed, seed % 2 * 12, seed == 1 ? 17'000 : 20);
    const auto database = saved_and_opened_plainly(data, folder);
    auto rows = database.prepare(
        "SELECT id, name, queue, begin_ns, end_ns, queued_ns, block_y, measurement_id FROM dispatches");
    std::size_t count = 0;
    for (; rows.step() && !HasFailure(); ++count) {
      ASSERT_EQ(rows.integer(0), count + 1);
      expect_view_row(rows, data.dispatches, data.dispatches[count]);
    }
    EXPECT_EQ(count, data.dispatches.size());
  }
}

TEST(StoreViews, PlainSqlGivesMeasurementsWithTheirAxesSamplesAndRounds) {
  const TemporaryFolder folder;
  const Measurement scan{.benchmark = "scan",
                         .axes = {{"T", "I8"}, {"Elements", "65536"}},
                         .samples_s = {0.25, 1, 0.5},
                         .rounds_s = {0.125}};
  const auto database = saved_and_opened_plainly({.measurements = {{.benchmark = "copy"}, scan}}, folder);
  EXPECT_EQ(database.text("SELECT axes FROM measurements WHERE id = 2"), R"({"T":"I8","Elements":"65536"})");
  EXPECT_EQ(database.text("SELECT group_concat(time_s) FROM samples WHERE measurement_id = 2"),
            "0.25,1.0,0.5");
  EXPECT_EQ(database.text("SELECT group_concat(measurement_id || ':' || time_s) FROM rounds"), "2:0.125");
  EXPECT_EQ(database.integer("SELECT count(*) FROM measurements WHERE side IS NULL AND time_s IS NULL"), 2);
}

TEST(StoreViews, TheSideOfEarlierRowsFollowsANewBaseline) {
  const TemporaryFolder folder;
  StoreWriter writer(folder / "a.kscope", StoreWriter::Mode::replace);
  writer.append({.measurements = {{.build = {"a"}}, {.build = {"b"}}}, .baseline = {"a"}});
  writer.append({.baseline = {"b"}});
  EXPECT_EQ(sqlite::Database::open_untrusted(folder / "a.kscope")
                .text("SELECT group_concat(side) FROM measurements"),
            "cmp,ref");
}

}  // namespace
}  // namespace ks::test
