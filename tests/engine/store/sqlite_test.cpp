#include "engine/sqlite/database.h"

#include <gmock/gmock.h>

#include "engine/base/files.h"
#include "tests/support/failures.h"

namespace ks::test {
namespace {

class ForeignDatabase : public testing::Test {
 protected:
  sqlite::Database made_by(const std::string& sql, const std::stop_token& stop = {}) const {
    sqlite::Database::open_for_writing(path).execute(sql);
    return sqlite::Database::open_untrusted(path, stop);
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder / "trace.db";
  std::string endless_view =
      "CREATE TABLE t(x); INSERT INTO t VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9);"
      "CREATE VIEW a AS SELECT 1 FROM t, t, t, t; CREATE VIEW v AS SELECT count(*) FROM a, a, a;";
};

TEST_F(ForeignDatabase, ViewsWorkAndMayReadJson) {
  const auto database = made_by(R"(CREATE TABLE "t ""1"(data); INSERT INTO "t ""1" VALUES ('{"a": 7}');
                                   CREATE VIEW v AS SELECT json_extract(data, '$.a') AS a FROM "t ""1")");
  EXPECT_EQ(database.integer("SELECT a FROM v"), 7);
  EXPECT_TRUE(database.has_table("V"));
  EXPECT_THAT(database.columns("t \"1"), testing::ElementsAre("data"));
}

TEST_F(ForeignDatabase, ItIsNeverChangedAndGetsNoFilesBesideIt) {
  auto database = made_by("PRAGMA journal_mode = WAL; CREATE TABLE t(x); INSERT INTO t VALUES (3)");
  const std::string before = read_file(path);
  EXPECT_EQ(database.integer("SELECT x FROM t"), 3);
  EXPECT_THROW(database.execute("DELETE FROM t"), Error);
  EXPECT_EQ(read_file(path), before);
  EXPECT_THAT(file_names_in(folder.path()), testing::ElementsAre("trace.db"));
  EXPECT_EQ(sqlite::Database::open_untrusted_bytes(before, "stdin").integer("SELECT x FROM t"), 3);
}

TEST_F(ForeignDatabase, ARecursiveViewIsRefused) {
  const auto database = made_by(
      "CREATE VIEW v AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT * FROM n");
  EXPECT_THAT(message_thrown_by([&] { database.integer("SELECT max(i) FROM v"); }),
              testing::HasSubstr("trace.db: it holds a recursive view"));
}

TEST_F(ForeignDatabase, WorkFarBeyondItsSizeIsRefused) {
  const auto database = made_by(endless_view);
  EXPECT_THAT(message_thrown_by([&] { database.integer("SELECT * FROM v"); }),
              testing::HasSubstr("more work"));
}

TEST_F(ForeignDatabase, AValueFarBeyondItsSizeIsRefused) {
  const auto database = made_by("CREATE VIEW v AS SELECT hex(zeroblob(100000000))");
  EXPECT_THAT(message_thrown_by([&] { database.text("SELECT * FROM v"); }), testing::HasSubstr("too big"));
}

TEST_F(ForeignDatabase, AStopCancelsAQuery) {
  std::stop_source stop;
  const auto database = made_by(endless_view, stop.get_token());
  stop.request_stop();
  EXPECT_THROW(database.integer("SELECT * FROM v"), Cancelled);
}

}  // namespace
}  // namespace ks::test
