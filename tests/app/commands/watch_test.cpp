#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "tests/app/commands/project.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

class Watching : public testing::Test, protected Project {
 protected:
  Watching() {
    write_benchmark("#include <x.h>");
    write_delay("include/x.h", 8);
    release();
  }

  /// Waits for that many stages to end, one way or another.
  void await_stages(std::size_t count) {
    for (int tries = 0; tries < 2000; ++tries) {
      const auto answer =
          nlohmann::json::parse(kernelscope({"info", "out.kscope", "--json"}).out, nullptr, false);
      const auto stages = answer.is_object() ? answer["stages"] : nlohmann::json::array();
      if (stages.size() >= count &&
          (stages.back()["finished"] == true || !stages.back()["failure"].is_null()))
        return;
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    throw std::runtime_error("no stage " + std::to_string(count));
  }

  static ProgramResult stop(Program& program) {
    program.send(SIGINT);
    return program.wait();
  }

  /// The DELAY of each build of the last stage.
  std::string last_delays() const {
    const auto all = info();
    std::string delays;
    for (const auto& row : all["measurements"]) {
      if (row["stage"] == all["stages"].size())
        delays += row["build"].get<std::string>() + "=" + row["note"].get<std::string>() + " ";
    }
    return delays;
  }
};

TEST_F(Watching, EachSaveIsAnAttemptAgainstTheStartAndACommentIsNotMeasured) {
  Program program(run_command({"--watch"}), options);
  await_stages(1);
  write_delay("include/x.h", 1);
  await_stages(2);
  EXPECT_EQ(last_delays(), "start=8 attempt-1=1 ");
  write("include/x.h", "// A comment.\n#define DELAY 1\n");
  await_stages(3);
  const ProgramResult result = stop(program);
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.out, HasSubstr("attempt-1 (x.h +1 −1) against start: 1 row: 1 faster"));
  EXPECT_THAT(result.out, HasSubstr("attempt-2 (x.h +1 −0) compiles to the same code as attempt-1"));
  EXPECT_THAT(info()["builds"][1]["diff"].get<std::string>(),
              HasSubstr("-#define DELAY 8\n+#define DELAY 1"));
  EXPECT_EQ(gate().status, 0) << gate();
}

TEST_F(Watching, ACompileErrorKeepsTheLastResultsButFailsTheGateUntilItIsMended) {
  Program program(run_command({"--watch", "--ref", "git:main"}), options);
  await_stages(1);
  write("include/new.h", "#error broken\n");
  write("include/x.h", "#include \"new.h\"\n");
  await_stages(2);
  const ProgramResult failed = gate();
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out, HasSubstr("1 same"));
  EXPECT_THAT(failed.err, HasSubstr("attempt-1, has no verdict"));
  // No compile has read this file to its end, and main has moved meanwhile.
  git({"commit", "--all", "-m", "broken"});
  git({"branch", "--force", "main"});
  write_delay("include/new.h", 30);
  await_stages(3);
  EXPECT_THAT(stop(program).out, HasSubstr("the same source and flags, so there is no change"));
  EXPECT_EQ(last_delays(), "ref=8 attempt-2=30 ");
  EXPECT_THAT(gate().err, HasSubstr("1 row slower"));
}

TEST_F(Watching, AnEarlierAttemptCanBeRefAfterItsFilesAreGone) {
  Program first(run_command({"--watch"}), options);
  await_stages(1);
  write_delay("include/x.h", 2);
  await_stages(2);
  stop(first);
  write_benchmark("#define DELAY 20");
  std::filesystem::remove(path("include/x.h"));
  Program second({program_path("kernelscope"), "run", "--resume", "out.kscope", "--baseline", "attempt-1"},
                 options);
  await_stages(3);
  stop(second);
  EXPECT_EQ(last_delays(), "attempt-1=2 attempt-2=20 ");
  EXPECT_THAT(kernelscope({"compare", "out.kscope", "--filter", "Build=attempt-1"}).out,
              HasSubstr("1 faster"));
  EXPECT_THAT(kernelscope({"run", "--resume", "out.kscope", "--baseline", "attempt-9"}).err,
              HasSubstr("no attempt named"));
}

TEST_F(Watching, ARefThatFollowsTheEditsGetsANewLabel) {
  Program program(run_command({"--watch", "--ref", "flags:-O1"}), options);
  await_stages(1);
  write_delay("include/x.h", 2);
  await_stages(2);
  stop(program);
  EXPECT_EQ(last_delays(), "ref-1=2 attempt-1=2 ");
}

TEST_F(Watching, APythonWorkloadIsHeldAgainstItsFirstVersion) {
  const auto write_sleep = [&](const char* seconds) {
    write("bench/pause.py", std::string("SECONDS = ") + seconds + "\n");
  };
  write("bench/w.py", "import time\nimport pause\n\ndef call():\n    time.sleep(pause.SECONDS)\n");
  write_sleep("0.001");
  auto command = run_command({"--watch"});
  command.at(2) = "bench/w.py";
  Program program(command, options);
  await_stages(1);
  write_sleep("0.02");
  await_stages(2);
  EXPECT_THAT(stop(program).out, HasSubstr("against start: 1 row: 1 slower"));
}

TEST(RankingCommand, ARangeMakesBuildsAndTheWinnerIsMeasuredAgain) {
  const Project project;
  project.write_benchmark("");
  const ProgramResult result =
      project.run({"--build", "base=flags:-DDELAY=8", "--build", "d=flags:-DDELAY=[1,30]"});
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.out, HasSubstr("d-1 wins"));
  EXPECT_EQ(project.info()["measurements"].size(), 3U);
  EXPECT_EQ(project.info()["rematch"].size(), 2U);
  const auto compared = nlohmann::json::parse(project.kernelscope({"compare", "out.kscope", "--json"}).out);
  EXPECT_EQ(compared["winner"], "d-1");
  EXPECT_EQ(compared["rows"][1]["build"], "d-30");
  EXPECT_EQ(compared["rows"][1]["verdict"], "slower");
  EXPECT_EQ(project.gate().status, 1);
}

}  // namespace
}  // namespace ks::test
