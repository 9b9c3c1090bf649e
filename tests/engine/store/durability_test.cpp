#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <random>
#include <thread>

#include "engine/base/files.h"
#include "engine/store/store.h"
#include "tests/support/datasets.h"
#include "tests/support/failures.h"

namespace ks::test {
namespace {

/// While it lives, a write past this size fails, as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit lowered{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &lowered);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() { ::setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

template <class Work>
pid_t start_child_process(Work work) {
  const pid_t child = ::fork();
  if (child == 0) ::_exit(message_thrown_by(work) == "no error" ? 0 : 1);
  return child;
}

int wait_for_child_process(pid_t child) {
  int status = -1;
  ::waitpid(child, &status, 0);
  return status;
}

class StoreDurability : public testing::Test {
 protected:
  StoreDurability() { save_dataset(earlier, path); }

  /// Leaves results that only the log holds.
  void run_and_get_killed() {
    wait_for_child_process(start_child_process([&] {
      StoreWriter writer(path, StoreWriter::Mode::extend);
      for (int i = 0; i < 3; ++i) writer.append(later);
      ::raise(SIGKILL);
    }));
    for (int i = 0; i < 3; ++i) earlier.append(later);
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder / "a.kscope";
  Dataset earlier = random_dataset(1, 5, 5);
  Dataset later = random_dataset(2, 1, 20);
};

TEST_F(StoreDurability, AnEarlierFileStaysUntilThereAreResults) {
  StoreWriter(path, StoreWriter::Mode::replace).append({.provenance = {{"GPU", "none"}}});
  expect_same_dataset(read_store(path), earlier);
  EXPECT_THAT(file_names_in(folder.path()), testing::ElementsAre("a.kscope"));

  StoreWriter(path, StoreWriter::Mode::replace).finish();
  expect_same_dataset(read_store(path), {});
}

TEST_F(StoreDurability, AReaderNeverHoldsUpTheWriterAndSeesWholeBatches) {
  StoreWriter writer(path, StoreWriter::Mode::extend);
  writer.append(later);
  earlier.append(later);
  const auto slow_reader = sqlite::Database::open_untrusted(path);
  EXPECT_EQ(slow_reader.integer("SELECT count(*) FROM measurements"), 6);
  writer.append(later);
  writer.finish();
  expect_same_dataset(read_store(slow_reader), earlier);
  earlier.append(later);
  expect_same_dataset(read_store(path), earlier);
}

TEST_F(StoreDurability, AnotherProgramThatClosesTheFileLeavesTheLogAlone) {
  const pid_t child = start_child_process([&] {
    StoreWriter writer(path, StoreWriter::Mode::extend);
    writer.append(later);
    read_file(path);  // Closing any descriptor drops all of a process's POSIX locks on the file.
    ::raise(SIGSTOP);
    writer.append(later);
    ::raise(SIGKILL);
  });
  ::waitpid(child, nullptr, WUNTRACED);
  EXPECT_EQ(sqlite::Database::open_for_writing(path).integer("SELECT count(*) FROM measurements"), 6);
  EXPECT_TRUE(std::filesystem::exists(folder / "a.kscope-wal"));
  ::kill(child, SIGCONT);
  wait_for_child_process(child);
  EXPECT_EQ(read_store(path).measurements.size(), 7);
}

TEST_F(StoreDurability, AFileHasOneWriterAtATime) {
  const StoreWriter writer(path, StoreWriter::Mode::extend);
  EXPECT_THAT(message_thrown_by([&] { save_dataset(later, path); }), testing::HasSubstr("still writing"));
  EXPECT_THROW(StoreWriter(path, StoreWriter::Mode::extend), Error);
}

TEST_F(StoreDurability, AKilledRunCanBeExtendedAndThenStandsAlone) {
  run_and_get_killed();
  StoreWriter(path, StoreWriter::Mode::extend).finish();
  EXPECT_THAT(file_names_in(folder.path()), testing::ElementsAre("a.kscope"));
  expect_same_dataset(read_store(path), earlier);
}

TEST_F(StoreDurability, TheLogOfAKilledRunNeverReachesANewFile) {
  for (const bool is_deleted : {false, true}) {
    run_and_get_killed();
    if (is_deleted) std::filesystem::remove(path);
    save_dataset(later, path);
    expect_same_dataset(read_store(path), later);
    EXPECT_THAT(file_names_in(folder.path()), testing::ElementsAre("a.kscope"));
  }
}

TEST_F(StoreDurability, AKillAtAnyMomentLosesNoBatchThatWasAppended) {
  std::mt19937 random(11);
  for (int trial = 0; trial < 40; ++trial) {
    const TemporaryFolder notes;
    save_dataset({}, path);
    const pid_t child = start_child_process([&] {
      // Short lives bring the kill to opening and closing too.
      for (auto mode = StoreWriter::Mode::replace;; mode = StoreWriter::Mode::extend) {
        StoreWriter writer(path, mode);
        for (int i = 0; i < 4; ++i) {
          writer.append(later);
          std::ofstream(notes / "appended", std::ios::app) << '.';
        }
      }
    });
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 40'000));
    ::kill(child, SIGKILL);
    ASSERT_EQ(wait_for_child_process(child), SIGKILL);

    const Dataset kept = read_store(path);
    const auto appended =
        std::filesystem::exists(notes / "appended") ? read_file(notes / "appended").size() : 0;
    EXPECT_THAT(kept.measurements.size(), testing::AnyOf(appended, appended + 1));
    EXPECT_EQ(kept.dispatches.size(), 20 * kept.measurements.size());
    EXPECT_EQ(sqlite::Database::open_untrusted(path).text("PRAGMA integrity_check"), "ok");
  }
}

TEST_F(StoreDurability, AFailedOrCancelledSaveLeavesTheEarlierFileAndNothingElse) {
  const Dataset large = random_dataset(3, 0, 30'000);
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(save_dataset(large, path, stop.get_token()), Cancelled);
  const FileSizeLimit limit(600'000);
  EXPECT_THAT(
      message_thrown_by([&] { save_dataset(large, path); }),
      testing::AllOf(testing::HasSubstr("cannot write"), testing::HasSubstr("a.kscope: File too large")));
  expect_same_dataset(read_store(path), earlier);
  EXPECT_THAT(file_names_in(folder.path()), testing::ElementsAre("a.kscope"));
}

TEST_F(StoreDurability, ABatchThatDoesNotFitCostsOnlyItself) {
  const Dataset large = random_dataset(3, 2, 30'000);
  StoreWriter writer(path, StoreWriter::Mode::extend);
  {
    const FileSizeLimit limit(600'000);
    EXPECT_THAT(message_thrown_by([&] { writer.append(large); }),
                testing::HasSubstr("a.kscope: File too large"));
    expect_same_dataset(read_store(path), earlier);
  }
  writer.append(large);
  writer.finish();
  earlier.append(large);
  expect_same_dataset(read_store(path), earlier);
}

TEST_F(StoreDurability, AReadOnlyFolderCanBeReadAndRefusesWritingAtOnce) {
  run_and_get_killed();
  std::filesystem::permissions(folder.path(), std::filesystem::perms{0555});
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    std::filesystem::permissions(entry, std::filesystem::perms{0444});
  }
  // Root may write anywhere.
  constexpr uid_t nobody = 65534;
  const bool is_root = ::geteuid() == 0;
  if (is_root && ::seteuid(nobody) != 0) GTEST_SKIP() << "there is no unprivileged user to become";
  EXPECT_NO_THROW(expect_same_dataset(read_store(path), earlier));
  for (const auto& target : {path, folder / "new.kscope"}) {
    EXPECT_THAT(message_thrown_by([&] { StoreWriter(target, StoreWriter::Mode::replace).append({}); }),
                testing::HasSubstr(".kscope: Permission denied"));
  }
  EXPECT_TRUE(!is_root || ::seteuid(0) == 0);
  std::filesystem::permissions(folder.path(), std::filesystem::perms::owner_all);
}

TEST_F(StoreDurability, ABackupHoldsWhatOnlyTheLogHeldAndGetsNoEarlierBackupsLog) {
  run_and_get_killed();
  for (const std::string suffix : {"", "-wal", "-shm"})
    std::filesystem::copy_file(folder / ("a.kscope" + suffix), folder / ("a.kscope.bak" + suffix));
  run_and_get_killed();
  keep_backup(path);
  EXPECT_THAT(file_names_in(folder.path()), testing::ElementsAre("a.kscope", "a.kscope.bak"));
  expect_same_dataset(read_store(folder / "a.kscope.bak"), earlier);
}

TEST_F(StoreDurability, ABackupThatDoesNotFitLeavesTheEarlierOne) {
  save_dataset(later, folder / "a.kscope.bak");
  const FileSizeLimit limit(10'000);
  EXPECT_THAT(message_thrown_by([&] { keep_backup(path); }), testing::HasSubstr("File too large"));
  expect_same_dataset(read_store(folder / "a.kscope.bak"), later);
}

}  // namespace
}  // namespace ks::test
