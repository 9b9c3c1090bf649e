#include <gmock/gmock.h>

#include "engine/base/shell_words.h"
#include "tests/engine/jobs/jobs.h"

namespace ks::test {
namespace {

/// A prefix that runs the script, which gets the runner's name as $0.
std::string scripted_prefix(const std::string& script) {
  return join_shell_words({"sh", "-c", script});
}

FinishedJob measure_via(std::vector<std::string> prefixes, double timeout_s = 60) {
  RunRequest request = quick_request("moody.cu", {"N=[1:6]"});
  request.via = std::move(prefixes);
  request.timeout_s = timeout_s;
  return measure(request);
}

}  // namespace

TEST(Via, ALoginBannerDoesNoHarm) {
  const FinishedJob job = measure_via({scripted_prefix("printf 'Welcome\\nto the cluster'; exec $0")});
  EXPECT_EQ(job.data.measurements.size(), 6U);
  EXPECT_EQ(job.error_text(), "");
}

TEST(Via, SeparateBuffersForAMemoryCheckerGiveTheSameResults) {
  EXPECT_THAT(measure_via({"env KERNELSCOPE_UNDER_CHECKER=1"}).outcomes("Mood"),
              testing::AllOf(testing::SizeIs(6), testing::Each("good: measured")));
}

TEST(Via, ACompilerThatIsSlowToAnswerDoesNotSilenceTheRunner) {
  const TemporaryFolder folder;
  write_file(folder / "c++", "#!/bin/sh\ntest \"$1\" = --version && sleep 2.5\nexec c++ \"$@\"\n");
  std::filesystem::permissions(folder / "c++", std::filesystem::perms::owner_all);
  const FinishedJob job = measure_via({"env KERNELSCOPE_CXX=" + (folder / "c++").string()}, 2);
  EXPECT_EQ(job.notices + job.error_text(), "");
  EXPECT_EQ(job.data.measurements.size(), 6U);
}

TEST(Via, ARunnerOfAnotherVersionIsRefusedClearly) {
  const FinishedJob job = measure_via({scripted_prefix("echo 'kernelscope-reply/9 {}'; cat >/dev/null")});
  EXPECT_THAT(job.error_text(), testing::HasSubstr("protocol version 9"));
}

TEST(Via, APrefixThatStartsTwoRunnersOnOneInputIsRefused) {
  const FinishedJob job = measure_via({join_shell_words({"bash", "-c", "exec 3>&1; tee >($0 >&3) | $0"})});
  EXPECT_THAT(job.error_text(), testing::HasSubstr("--ntasks=1"));
}

TEST(Via, AReplyToAnotherTaskIsNeverTakenForThisOnes) {
  // Each result arrives twice, so its echo comes while the next task is under way.
  const FinishedJob job = measure_via({scripted_prefix(R"($0 | sed -u '/"type":"measured"/p')")});
  const auto outcomes = job.outcomes("N");
  EXPECT_EQ(std::set(outcomes.begin(), outcomes.end()).size(), 6U);
  EXPECT_EQ(outcomes.size(), 6U);
}

TEST(Via, APrefixThatFailsIsQuoted) {
  const FinishedJob job =
      measure_via({scripted_prefix("echo 'Permission denied (publickey)' >&2; exit 255")});
  EXPECT_THAT(job.error_text(),
              testing::HasSubstr("exited with status 255. It last printed: Permission denied"));
}

TEST(Via, AConnectionThatFallsSilentPassesItsWorkToTheOthers) {
  // The first runner's replies stop just as it begins its first task, and only then does the second start.
  const TemporaryFolder folder;
  const std::string mark = folder / "silent";
  const FinishedJob job =
      measure_via({scripted_prefix("test -e " + mark + " && exit 1; $0 | { sed -u '/runnin[g]/q'; touch " +
                                   mark + "; exec cat 3>&1 >/dev/null; }"),
                   // The second's heartbeats come through meanwhile, but it hears no request.
                   scripted_prefix("{ until test -e " + mark + "; do sleep 0.1; done; cat; } | $0")},
                  2);
  EXPECT_THAT(job.outcomes("Mood"), testing::AllOf(testing::SizeIs(6), testing::Each("good: measured")));
  EXPECT_THAT(job.notices, testing::HasSubstr("was silent for 2 s"));
  EXPECT_EQ(job.error_text(), "");
}

}  // namespace ks::test
