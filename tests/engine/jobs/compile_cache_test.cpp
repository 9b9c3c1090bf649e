#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/compile/cache_store.h"
#include "engine/compile/job_limit.h"
#include "engine/compile/token_digest.h"
#include "tests/support/failures.h"
#include "tests/support/scoped_variable.h"

namespace ks::test {
namespace {

std::string digest_of_tokens(const std::string& text) {
  return token_digest(text, "/scratch", LineNumbers::ignored);
}

TEST(TokenDigest, WhatACommentLeavesBehindDoesNotCount) {
  const std::string before = "# 1 \"a.h\"\nint a;\nint b;\n";
  const std::string after = "# 1 \"a.h\"\n\n   int a; \n# 40 \"a.h\"\nint b;\n";
  EXPECT_EQ(digest_of_tokens(before), digest_of_tokens(after));
  EXPECT_NE(token_digest(before, "/scratch", LineNumbers::kept),
            token_digest(after, "/scratch", LineNumbers::kept));
}

TEST(TokenDigest, WhateverCanReachTheCodeCounts) {
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"int a = 1;\n", "int a = 2;\n"},
      {"#pragma unroll 2\n", "#pragma unroll 4\n"},
      {"int a = __builtin_LINE();\n", "\nint a = __builtin_LINE();\n"},
      {"void f(source_location = {});\nf();\n", "void f(source_location = {});\n# 9 \"a.h\"\nf();\n"},
      {"auto s = R\"x(\n a\n)x\";\n", "auto s = R\"x(\n  a\n)x\";\n"},
      {"auto s = R\"(a)\" R\"(\n# 1 \"b\"\n)\";\n", "auto s = R\"(a)\" R\"(\n# 2 \"b\"\n)\";\n"},
      {"# 1 \"a.h\"\nauto f = __builtin_FILE();\n", "# 1 \"b.h\"\nauto f = __builtin_FILE();\n"}};
  for (const auto& [before, after] : pairs)
    EXPECT_NE(digest_of_tokens(before), digest_of_tokens(after)) << before;
}

class Pruning : public testing::Test {
 protected:
  /// A file of a megabyte, last used that many hours ago.
  void keep(const CacheStore& store, const std::string& key, int hours) {
    write_file(folder / "new", key + std::string(1'000'000, 'x'));
    store.index_file(key, store.keep_file(folder / "new", ".so"));
    std::filesystem::last_write_time(
        cache_folder() / "modules" / (key + ".entry"),
        std::filesystem::file_time_type::clock::now() - std::chrono::hours(hours));
  }

  const TemporaryFolder folder;
  const ScopedVariable cache{"KERNELSCOPE_CACHE", folder / "cache"};
  const ScopedVariable limit{"KERNELSCOPE_CACHE_GB", "0.0025"};
};

TEST_F(Pruning, WhatWasUsedLongestAgoGoesFirst) {
  {
    const CacheStore store;
    for (const auto& [key, hours] : {std::pair("a", 9), {"b", 8}, {"c", 7}, {"d", 6}})
      keep(store, key, hours);
    ASSERT_TRUE(store.find_file("a"));
  }
  const CacheStore store;
  std::string kept;
  for (const char* key : {"a", "b", "c", "d"}) kept += store.find_file(key) ? key : "";
  EXPECT_EQ(kept, "ad");
  EXPECT_TRUE(std::filesystem::is_empty(store.scratch_folder()));
}

TEST_F(Pruning, NothingGoesWhileAnotherRunUsesTheCache) {
  const CacheStore running;
  for (const char* key : {"a", "b", "c", "d"}) keep(running, key, 9);
  const CacheStore second;
  for (const char* key : {"a", "b", "c", "d"}) EXPECT_TRUE(second.find_file(key)) << key;
}

TEST(JobLimit, AContainersLimitsCountInBothKindsOfControlGroup) {
  const std::vector<std::tuple<std::string, std::string, std::string>> cases{
      {"0::/job/step", "job/memory.max", "1500000000"},
      {"0::/", "cpu.max", "150000 100000"},
      {"4:memory:/slurm/job", "memory/slurm/job/memory.limit_in_bytes", "1500000000"}};
  for (const auto& [group, file, limit] : cases) {
    const TemporaryFolder root;
    for (const auto& path : {root / "proc/self/cgroup", root / "sys/fs/cgroup" / file})
      std::filesystem::create_directories(path.parent_path());
    write_file(root / "proc/self/cgroup", group + "\n");
    const MachineLimits whole = machine_limits(root.path());
    write_file(root / "sys/fs/cgroup" / file, limit + "\n");
    const MachineLimits limited = machine_limits(root.path());
    EXPECT_EQ(limited.memory_bytes, file == "cpu.max" ? whole.memory_bytes : 1.5e9) << file;
    EXPECT_EQ(limited.cores, file == "cpu.max" ? std::min(whole.cores, 1.5) : whole.cores) << file;
  }
  EXPECT_EQ(compile_job_limit({.cores = 64, .memory_bytes = 4e9}), 3U);
  EXPECT_EQ(compile_job_limit({.cores = 16, .memory_bytes = 128e9}), 15U);
}

TEST(ScratchFolders, ThoseOfAKilledProcessAreRemovedAndThoseOfALiveOneStay) {
  const TemporaryFolder parent;
  const TemporaryFolder live(parent.path());
  const pid_t child = ::fork();
  if (child == 0) {
    const TemporaryFolder left(parent.path());
    std::_Exit(0);
  }
  ::waitpid(child, nullptr, 0);
  ASSERT_EQ(file_names_in(parent.path()).size(), 2U);
  remove_abandoned_folders(parent.path());
  EXPECT_THAT(file_names_in(parent.path()), testing::ElementsAre(live.path().filename()));
}

}  // namespace
}  // namespace ks::test
