#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "engine/store/store.h"
#include "tests/support/failures.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace ks::test {
namespace {

ProgramResult run_moody(const TemporaryFolder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"run", source_path("tests/engine/jobs/workloads/moody.cu"),
                                       "--backend", "host", "--hot", "-o", folder / "out.kscope"});
  return run_kernelscope(arguments);
}

}  // namespace

TEST(ListCommand, ItNamesTheSixteenWorkloadsForAllBackEndsAndTheCpu) {
  const auto listing = nlohmann::json::parse(run_kernelscope({"list", "--json"}).out);
  ASSERT_EQ(listing["workloads"].size(), 16U);
  for (const auto& workload : listing["workloads"])
    EXPECT_EQ(workload["backends"].dump(), R"(["cuda","hip","host"])");
  EXPECT_EQ(listing["workloads"][0]["axes"]["Elements"][0], "65536");
  EXPECT_EQ(listing["devices"].back()["backend"], "host");
}

TEST(RunCommand, TheExitStatusTellsWhatWentWrong) {
  const TemporaryFolder folder;
  EXPECT_EQ(run_moody(folder, {}).status, 0);
  EXPECT_EQ(run_moody(folder, {"-a", "Mood=good,wrong"}).status, 1);
  EXPECT_EQ(run_moody(folder, {"-a", "Mood=happy"}).status, 2);
  EXPECT_EQ(run_moody(folder, {"--device", "7"}).status, 3);
  const ProgramResult gated = run_moody(
      folder, {"--cmp", "flags:-DSLEEP_MICROSECONDS=2000", "--max-time", "10", "--fail-on", "slower"});
  EXPECT_EQ(gated.status, 1);
  EXPECT_THAT(gated.out, testing::HasSubstr("1 slower"));
}

TEST(RunCommand, AGateOnAResumedRunWithNoSidesIsRefusedAndNotPassed) {
  const TemporaryFolder folder;
  ASSERT_EQ(run_moody(folder, {}).status, 0);
  const ProgramResult result =
      run_kernelscope({"run", "--resume", folder / "out.kscope", "--fail-on", "slower"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, testing::HasSubstr("--fail-on needs"));
}

TEST(RunCommand, HipWithoutAnAmdGpuExitsWith3AndSaysWhy) {
  if (std::filesystem::exists("/dev/kfd")) GTEST_SKIP() << "this machine has an AMD GPU";
  const TemporaryFolder folder;
  const ProgramResult result =
      run_kernelscope({"run", "copy", "--backend", "hip", "-o", folder / "out.kscope"});
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, testing::HasSubstr("no AMD GPU was found"));
  EXPECT_THAT(file_names_in(folder.path()), testing::IsEmpty());
}

TEST(RunCommand, AMissingCompilerExitsWith3) {
  const TemporaryFolder folder;
  const ProgramResult result =
      run_kernelscope({"run", "copy", "--backend", "host", "-o", folder / "out.kscope"},
                      {.environment = {{"KERNELSCOPE_CXX", "no-such-compiler"}}});
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, testing::HasSubstr("no compiler found (looked for no-such-compiler)"));
}

TEST(RunCommand, CtrlCKeepsWhatWasMeasuredAndSaysHowToGoOn) {
  const TemporaryFolder folder;
  Program program({program_path("kernelscope"), "run", "copy", "--backend", "host", "-a", "Elements=[1:5000]",
                   "-o", folder / "out.kscope"});
  ASSERT_TRUE(program.wait_for_error_text("measured copy"));
  program.send(SIGINT);
  const ProgramResult result = program.wait();
  EXPECT_EQ(result.status, 130);
  EXPECT_THAT(result.err, testing::HasSubstr("kernelscope run --resume"));
  const std::size_t stored = read_store(folder / "out.kscope").measurements.size();
  EXPECT_THAT(result.err, testing::HasSubstr("\n" + std::to_string(stored) + " measured"));
}

TEST(DoctorCommand, ItExplainsEachBackEndAndPassesItsSelfCheck) {
  const ProgramResult result =
      run_kernelscope({"doctor", "--backend", "host"}, {.environment = {{"HIPCXX", "absent-hipcc"}}});
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.out, testing::HasSubstr("MISSING  no compiler found (looked for absent-hipcc)"));
  EXPECT_THAT(result.out, testing::HasSubstr("Passed: 8 results verified"));
}

}  // namespace ks::test
