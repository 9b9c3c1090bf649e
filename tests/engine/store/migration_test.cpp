#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cmath>

#include "engine/base/files.h"
#include "engine/store/store.h"
#include "tests/support/datasets.h"
#include "tests/support/failures.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

class Version1File : public testing::Test {
 protected:
  Version1File() { write_file(path, read_file(source_path("tests/engine/store/data/version1.kscope"))); }

  void edit(const std::string& sql) const { sqlite::Database::open_for_writing(path).execute(sql); }
  std::string ask(const std::string& sql) const { return sqlite::Database::open_untrusted(path).text(sql); }
  void append(const Dataset& batch) const { StoreWriter(path, StoreWriter::Mode::extend).append(batch); }

  /// Also checks that migrating keeps all that was inferred.
  Dataset read_after(const std::string& sql) const {
    edit(sql);
    Dataset data = read_store(path);
    append({});
    EXPECT_EQ(ask("PRAGMA user_version"), "2");
    expect_same_dataset(read_store(path), data);
    return data;
  }

  /// By the name of each table and view.
  std::map<std::string, std::string> contents(const sqlite::Database& listed_in) const {
    std::map<std::string, std::string> all;
    for (const std::string& table : listed_in.tables()) {
      all[table] = ask(fmt::format("SELECT group_concat(quote({})) FROM {} {}",
                                   fmt::join(listed_in.columns(table), ") || quote("), table,
                                   table == "properties" ? "WHERE name <> 'format_version'" : ""));
    }
    return all;
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder / "a.kscope";
};

TEST_F(Version1File, ItsBuildsAreNamedByTheLastFactOfEachSide) {
  const Dataset data = read_after(
      "INSERT INTO provenance (name, value) VALUES ('Cmp', 'early'), ('Ref', 'git:main'), ('Cmp', 'late')");
  EXPECT_TRUE(data.builds == (std::vector<Build>{{ref_label, "git:main"}, {cmp_label, "late"}}));
  EXPECT_FALSE(data.pending);
}

TEST_F(Version1File, OnlyARowSkippedForIdenticalCodeIsUnchanged) {
  const Dataset data =
      read_after("UPDATE results SET note = 'both sides have identical device code and launches'");
  for (const Measurement& row : data.measurements)
    EXPECT_EQ(row.is_unchanged, row.outcome == Outcome::skipped);
}

TEST_F(Version1File, ARowWithDispatchesButNoAxesOrBackEndIsATracedKernel) {
  const Dataset data = read_after("DELETE FROM axes; UPDATE results SET backend = NULL");
  EXPECT_EQ(data.measurements.at(0).kind, RowKind::traced_kernel);
  EXPECT_EQ(data.measurements.at(2).kind, RowKind::benchmark);
}

TEST_F(Version1File, ItsWarningsSayWhatWasLost) {
  const Dataset data = read_after(
      "DELETE FROM warnings; INSERT INTO warnings (id, file, line, message) VALUES "
      "(3, 'a', 1, 'a summary row is not a measurement; skipped'), (5, 'a', 2, 'line is not a row of this "
      "table; skipped'), "
      "(6, 'a', 3, 'GPU Time is empty; skipped'), (7, 'a', NULL, 'further warnings not listed: 9'), "
      "(8, 'b', 4, 'a skipped state has no measurement: \"too large\"'), (9, 'b', 5, 'a failed state has no "
      "measurement'), "
      "(10, 'c', NULL, 'it holds the same kernels as d; skipped')");
  std::vector<std::string_view> losses(data.warnings.size());
  std::ranges::transform(data.warnings, losses.begin(),
                         [](const Warning& warning) { return to_string(warning.loss); });
  EXPECT_THAT(losses,
              testing::ElementsAre("none", "skipped", "failed", "failed", "skipped", "failed", "none"));
}

TEST_F(Version1File, EveryTableViewAndColumnGivesTheSameAfterMigrating) {
  edit("ALTER TABLE results ADD COLUMN remark TEXT; UPDATE results SET remark = 'mine'");
  const auto original = sqlite::Database::open_untrusted_bytes(read_file(path), "original");
  const auto before = contents(original);
  ASSERT_TRUE(before.contains("measurements"));
  append({});
  EXPECT_EQ(contents(original), before);
}

TEST_F(Version1File, ItStaysVersion1UntilAnAppendSucceeds) {
  const std::string bytes = read_file(path);
  const Dataset before = read_store(path);
  StoreWriter(path, StoreWriter::Mode::extend).finish();
  EXPECT_TRUE(read_file(path) == bytes);

  StoreWriter writer(path, StoreWriter::Mode::extend);
  EXPECT_THROW(writer.append({.measurements = {{.samples_s = {NAN}}}, .pending = 1}), Error);
  EXPECT_EQ(ask("PRAGMA user_version"), "1");
  expect_same_dataset(read_store(path), before);
  writer.append({.pending = 3});
  EXPECT_EQ(read_store(path).pending, 3U);
}

TEST_F(Version1File, ARowThatFellOutOfItsPageIsNoticed) {
  const auto page = std::stoul(ask("SELECT rootpage FROM sqlite_master WHERE name = 'warnings'"));
  std::string bytes = read_file(path);
  constexpr std::size_t cell_count_offset = 4;
  --bytes.at((page - 1) * std::stoul(ask("PRAGMA page_size")) + cell_count_offset);
  write_file(path, bytes);
  EXPECT_THAT(message_thrown_by([&] { read_store(path); }), testing::HasSubstr("damaged"));
}

}  // namespace
}  // namespace ks::test
