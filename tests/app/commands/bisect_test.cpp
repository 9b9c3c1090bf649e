#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "engine/base/text.h"
#include "tests/app/commands/project.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Bisect : public testing::Test, protected Project {
 protected:
  /// The first is the good commit. A delay of 0 does not compile, and a repeated one is a commit to another
  /// file.
  void make_history(const std::vector<int>& delays) {
    write_benchmark("#include <x.h>");
    for (std::size_t i = 0; i < delays.size(); ++i) {
      delays[i] > 0 ? write_delay("include/x.h", delays[i]) : write("include/x.h", "#error broken\n");
      write("notes.txt", std::to_string(i));
      commit();
      ids.emplace_back(trim(git({"rev-parse", "HEAD"})));
    }
  }

  std::vector<std::string> command(const std::string& margin = "50%") const {
    return {program_path("kernelscope"),
            "bisect",
            "bench/x.cu",
            "--backend",
            "host",
            "--hot",
            "--margin",
            margin,
            "--max-time",
            "10",
            "--good",
            ids.front(),
            "--bad",
            ids.back(),
            "-o",
            "out.kscope",
            "--json"};
  }

  nlohmann::json bisect(const std::string& margin = "50%") {
    result = run_program(command(margin), options);
    return result.out.empty() ? nlohmann::json() : nlohmann::json::parse(result.out);
  }

  std::vector<std::string> ids;
  ProgramResult result;
};

TEST_F(Bisect, NamesTheCommitStepsRoundABrokenOneAndLeavesTheWorkTreeAlone) {
  make_history({1, 1, 0, 1, 1, 1, 1, 8, 8, 8, 8, 8});
  write_delay("include/x.h", 99);
  const std::string state = git({"status", "--porcelain", "--branch"}) + git({"reflog"}) + git({"diff"});
  const auto answer = bisect();
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(answer["candidates"], ElementsAre(ids[7])) << result;
  EXPECT_GT(answer["change"], 1);
  EXPECT_EQ(git({"status", "--porcelain", "--branch"}) + git({"reflog"}) + git({"diff"}), state);
  // The ends, the three commits that touch the header, and the culprit's parent. Spare cores try a few more.
  EXPECT_THAT(
      info()["builds"].size(),
      testing::AllOf(testing::Ge(6U), testing::Le(std::thread::hardware_concurrency() <= 2 ? 6U : 10U)));
  EXPECT_EQ(info()["complete"], true);
  EXPECT_THAT(kernelscope({"compare", "out.kscope"}).out,
              HasSubstr(ids[7].substr(0, 12) + " (Cmp) against " + ids[6].substr(0, 12)));
  EXPECT_THAT(kernelscope({"export", "out.kscope", "--view", "history", "--format", "md", "-o", "-"}).out,
              HasSubstr("does not compile"));
}

TEST_F(Bisect, ACommitThatDoesNotCompileStaysACandidate) {
  make_history({1, 1, 0, 8, 8});
  EXPECT_THAT(bisect()["candidates"], ElementsAre(ids[2], ids[3])) << result;
}

TEST_F(Bisect, ARangeWithNoSlowdownHasNoCandidate) {
  make_history({8, 8, 1});
  const auto answer = bisect();
  EXPECT_EQ(answer["candidates"], nlohmann::json::array());
  EXPECT_THAT(result.err, HasSubstr("No slowdown"));
  EXPECT_EQ(result.status, 0);
}

TEST_F(Bisect, ARangeWithTwoSlowdownsSaysSoAndWhereToLookNext) {
  make_history({4, 4, 50, 50, 110, 110});
  EXPECT_THAT(bisect()["candidates"], ElementsAre(ids[2])) << result;
  EXPECT_THAT(result.err, testing::AllOf(HasSubstr("more than one slowdown"),
                                         HasSubstr("--good " + ids[2].substr(0, 12))));
}

TEST_F(Bisect, AGradualSlowdownIsCalledSo) {
  make_history({10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32});
  bisect("25%");
  EXPECT_THAT(result.err, HasSubstr("The slowdown is gradual"));
}

TEST_F(Bisect, AKilledBisectionPassesNoGateAndGoesOn) {
  make_history({1, 1, 1, 8, 8});
  Program program(command(), options);
  ASSERT_TRUE(program.wait_for_error_text("against")) << program.wait();
  program.send(SIGKILL);
  program.wait();
  EXPECT_EQ(info()["complete"], false);
  result = kernelscope({"bisect", "--resume", "out.kscope", "--json"});
  EXPECT_THAT(nlohmann::json::parse(result.out)["candidates"], ElementsAre(ids[3])) << result;
}

TEST_F(Bisect, EndsThatAreSwappedOrBrokenAreNamed) {
  make_history({1, 8, 0});
  bisect();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("cannot be compared: Cmp did not compile"));
  std::swap(ids.front(), ids.back());
  bisect();
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("wrong way round"));
}

}  // namespace
}  // namespace ks::test
