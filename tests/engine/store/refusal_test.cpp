#include <gmock/gmock.h>

#include <random>

#include "engine/base/files.h"
#include "engine/store/store.h"
#include "tests/support/datasets.h"
#include "tests/support/failures.h"

namespace ks::test {
namespace {

class StoreRefusal : public testing::Test {
 protected:
  void save_and_edit(const std::string& sql) const {
    std::filesystem::remove(path);
    save_dataset(data, path);
    sqlite::Database::open_for_writing(path).execute(sql);
  }

  void expect_refused_untouched(const std::string& reason) const {
    const std::string before = read_file(path);
    EXPECT_THAT(message_thrown_by([&] { read_store(path); }), testing::HasSubstr(reason));
    EXPECT_THAT(message_thrown_by([&] { save_dataset(data, path); }), testing::HasSubstr(reason));
    for (const auto mode : {StoreWriter::Mode::replace, StoreWriter::Mode::extend}) {
      EXPECT_THAT(message_thrown_by([&] { StoreWriter(path, mode).finish(); }), testing::HasSubstr(reason));
    }
    EXPECT_TRUE(read_file(path) == before);
    EXPECT_THAT(file_names_in(folder.path()), testing::ElementsAre("a.kscope"));
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder / "a.kscope";
  Dataset data = random_dataset(7, 10, 50);
};

TEST_F(StoreRefusal, ANewerFileIsRefusedUntouched) {
  save_and_edit("PRAGMA user_version = 3; UPDATE properties SET value = 3 WHERE name = 'format_version'");
  expect_refused_untouched("a newer KernelScope");
}

TEST_F(StoreRefusal, AForeignDatabaseIsRefusedUntouched) {
  sqlite::Database::open_for_writing(path).execute("PRAGMA journal_mode = WAL; CREATE TABLE results(x)");
  expect_refused_untouched("another program's database");
}

TEST_F(StoreRefusal, EachKindOfDamageIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"DELETE FROM results WHERE id = 4", "row 4 of results is missing"},
      {"UPDATE results SET outcome = 'fine'", "unknown outcome"},
      {"UPDATE results SET time_s = 'soon'", "finite number"},
      {"UPDATE results SET noise = 9e999", "finite number"},
      {"UPDATE results SET samples_s = '[1,nan]'", "finite number"},
      {"INSERT INTO axes VALUES (0, 0, 'T', 'I8')", "belongs to no measurement"},
      {"UPDATE names SET name = 'same'", "repeats an earlier row"},
      {"UPDATE lanes SET activity = 'nap'", "unknown activity"},
      {"UPDATE launches SET grid_x = -1", "out of range"},
      {"DELETE FROM names", "cannot be right"},
      {"DELETE FROM lanes", "cannot be right"},
      {"DELETE FROM results; DELETE FROM axes; DELETE FROM result_metrics", "cannot be right"},
      {"UPDATE dispatch_blocks SET records = 'x' || substr(records, 2)", "cannot be right"},
      {"UPDATE dispatch_blocks SET origin_ns = 4611686018427387902", "cannot be right"},
      {"UPDATE dispatch_blocks SET records = substr(records, 2)", "middle of a record"},
      {"UPDATE dispatch_blocks SET lane_width = -1", "impossible width"},
      {"UPDATE dispatch_blocks SET first_id = 2", "does not follow on"},
      {"DROP TABLE warnings; CREATE VIEW warnings(id, file, line, message, loss) AS "
       "SELECT a.id, 1, 1, hex(zeroblob(1000)), 'none' FROM results AS a, results, results",
       "past the size of the file"},
      {"UPDATE host_blocks SET events = '[[0,1,1,1,9]]'", "operator that is missing"},
      {"UPDATE host_blocks SET events = '[[0,-1,1,1,0]]'", "impossible time"},
      {"UPDATE link_blocks SET links = '[[1,51]]'", "refers to nothing"},
      {"UPDATE track_blocks SET points = '[[1,nan]]'", "finite number"},
      {"UPDATE track_blocks SET points = '[[1,2]'", "not an array"},
      {"DROP TABLE devices", "no such table: devices"},
  };
  for (const auto& [sql, reason] : cases) {
    save_and_edit("UPDATE checksums SET value = 'off';" + sql);
    EXPECT_THAT(message_thrown_by([&] { read_store(path); }), testing::HasSubstr(reason)) << sql;
  }
}

TEST_F(StoreRefusal, TablesAndColumnsThatAUserAddedAreIgnored) {
  save_and_edit("CREATE TABLE mine(x); ALTER TABLE results ADD COLUMN remark TEXT");
  expect_same_dataset(read_store(path), data);
}

TEST_F(StoreRefusal, AFileThatWasCutOffSaysSo) {
  save_dataset(data, path);
  std::filesystem::resize_file(path, std::filesystem::file_size(path) / 2);
  EXPECT_THAT(message_thrown_by([&] { read_store(path); }), testing::HasSubstr("damaged or cut off"));
}

TEST_F(StoreRefusal, WithoutChecksumsAChangedDigitGivesAnErrorOrDispatchesThatReferToSomething) {
  save_and_edit("UPDATE checksums SET value = 'off'");
  const std::string whole = read_file(path);
  const std::string records =
      sqlite::Database::open_untrusted(path).text("SELECT records FROM dispatch_blocks");
  const std::size_t first = whole.find(records);
  ASSERT_NE(first, std::string::npos);
  std::mt19937 random(5);
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::string bytes = whole;
    bytes[first + random() % records.size()] = static_cast<char>('-' + random() % 16);
    try {
      const Dataset read = read_store(sqlite::Database::open_untrusted_bytes(bytes, "a.kscope"));
      read.dispatches.for_each([&](const Dispatch& row) {
        ASSERT_TRUE(index_of(row.name) < read.dispatches.names.size() && row.begin <= row.end &&
                    index_of(row.lane) < read.dispatches.lanes.size() &&
                    (row.measurement == MeasurementId::none || index_of(row.measurement) < 10));
      });
    } catch (const Error&) {
      ++refused;
    }
  }
  // Six of the sixteen bytes are not digits.
  EXPECT_THAT(refused, testing::AllOf(testing::Gt(90), testing::Lt(300)));
}

}  // namespace
}  // namespace ks::test
