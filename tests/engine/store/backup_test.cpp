#include <gmock/gmock.h>

#include "engine/base/files.h"
#include "engine/store/store.h"
#include "tests/support/datasets.h"
#include "tests/support/failures.h"

namespace ks::test {
namespace {

class StoreBackup : public testing::Test {
 protected:
  StoreBackup() { save_dataset(data, path); }

  void expect_refusal(const std::string& reason) const {
    const std::string before = read_file(backup);
    EXPECT_THAT(message_thrown_by([&] { keep_backup(path); }),
                testing::AllOf(testing::HasSubstr("cannot keep a backup"), testing::HasSubstr(reason)));
    EXPECT_TRUE(read_file(backup) == before);
    expect_same_dataset(read_store(path), data);
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder / "a.kscope";
  std::filesystem::path backup = folder / "a.kscope.bak";
  Dataset data{.measurements = {{.benchmark = "scan", .time_s = 1}}, .run_request = "a request"};
  Dataset other = random_dataset(2, 3, 20);
};

TEST_F(StoreBackup, ItReplacesAnEarlierBackupAndIsAsPrivateAsTheFile) {
  save_dataset(other, backup);
  std::filesystem::permissions(path, std::filesystem::perms{0600});
  const KeptFile kept = keep_backup(path).value_or(KeptFile());
  EXPECT_EQ(kept.path, backup);
  EXPECT_EQ(kept.run_request, "a request");
  expect_same_dataset(read_store(backup), data);
  EXPECT_EQ(std::filesystem::status(backup).permissions(), std::filesystem::perms{0600});
}

TEST_F(StoreBackup, AFileWithoutTimesDoesNotPushOutAGoodOne) {
  keep_backup(path);
  save_dataset({.measurements = {{.outcome = Outcome::not_compiled}}}, path);
  EXPECT_FALSE(keep_backup(path));
  EXPECT_FALSE(keep_backup(folder / "missing"));
  expect_same_dataset(read_store(backup), data);
}

TEST_F(StoreBackup, AFileOfAnotherKindIsKeptToo) {
  write_file(path, "notes");
  EXPECT_TRUE(keep_backup(path));
  EXPECT_EQ(read_file(backup), "notes");
}

TEST_F(StoreBackup, ALinkToTheFileIsFollowedAndALinkInTheBackupsPlaceIsNot) {
  std::filesystem::rename(path, folder / "real");
  std::filesystem::create_symlink("real", path);
  write_file(folder / "notes", "mine");
  for (const char* target : {"notes", "real", "missing"}) {
    std::filesystem::remove(backup);
    std::filesystem::create_symlink(target, backup);
    keep_backup(path);
    EXPECT_FALSE(std::filesystem::is_symlink(backup));
    expect_same_dataset(read_store(backup), data);
  }
  EXPECT_TRUE(std::filesystem::is_symlink(path));
  EXPECT_EQ(read_file(folder / "notes"), "mine");
}

TEST_F(StoreBackup, AHardLinkToTheFileBecomesACopy) {
  std::filesystem::create_hard_link(path, backup);
  keep_backup(path);
  EXPECT_FALSE(std::filesystem::equivalent(path, backup));
}

TEST_F(StoreBackup, AnotherProgramsDatabaseInItsPlaceIsLeftAlone) {
  sqlite::Database::open_for_writing(backup).execute("CREATE TABLE t(x)");
  expect_refusal("another program's database");
}

TEST_F(StoreBackup, ABackupThatIsBeingResumedIsLeftAlone) {
  save_dataset(other, backup);
  const StoreWriter resumed(backup, StoreWriter::Mode::extend);
  expect_refusal("still writing");
}

TEST_F(StoreBackup, AReaderOfTheEarlierBackupKeepsSeeingIt) {
  save_dataset(other, backup);
  const auto reader = sqlite::Database::open_untrusted(backup);
  keep_backup(path);
  expect_same_dataset(read_store(reader), other);
}

}  // namespace
}  // namespace ks::test
