#include <gmock/gmock.h>

#include "engine/store/store.h"
#include "tests/engine/jobs/jobs.h"

namespace ks::test {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Sweep, AResultIsCheckedTimedTracedAndLabelledAsTheCpus) {
  const FinishedJob job = measure(quick_request("moody.cu"));
  const Measurement& result = job.with("Mood", "good");
  EXPECT_EQ(result.verified, true);
  EXPECT_THAT(result.device, testing::StartsWith("CPU"));
  EXPECT_DOUBLE_EQ(result[bandwidth_metric].value_or(0) * result.time_s.value_or(0), 800);
  ASSERT_EQ(job.data.dispatches.size(), 2U);
  EXPECT_EQ(job.data.dispatches.launches[job.data.dispatches[1].launch].bytes_moved, 800U);
}

TEST(Sweep, ADeliberatelyWrongWorkloadIsReportedAsWrong) {
  // `silent` writes nothing, to the addresses where `good` has just left the right answer.
  const FinishedJob job = measure(quick_request("moody.cu", {"Mood=good,silent,wrong"}));
  EXPECT_THAT(job.outcomes("Mood"), ElementsAre("good: measured", "silent: wrong", "wrong: wrong"));
  EXPECT_EQ(job.with("Mood", "wrong").verified, false);
  EXPECT_EQ(job.with("Mood", "wrong").time_s, std::nullopt);
  EXPECT_THAT(job.with("Mood", "wrong").note, HasSubstr("first at item 42"));
}

TEST(Sweep, ACrashAFaultOrAHangCostsOneConfiguration) {
  RunRequest request = quick_request("moody.cu", {"Mood=segfault,good,throws,hangs"});
  request.timeout_s = 2;
  const FinishedJob job = measure(request);
  EXPECT_THAT(job.outcomes("Mood"),
              ElementsAre("good: measured", "hangs: crashed", "segfault: crashed", "throws: crashed"));
  EXPECT_THAT(job.with("Mood", "throws").note, HasSubstr("illegal memory access"));
  EXPECT_THAT(job.with("Mood", "hangs").note, HasSubstr("no end after 2 s"));
  EXPECT_EQ(job.error_text(), "");
}

TEST(Sweep, ARunnerThatIsKilledOnceCostsNothing) {
  const TemporaryFolder folder;
  write_file(folder / "token", "");
  ::setenv("MOODY_TOKEN", (folder / "token").c_str(), 1);
  const FinishedJob job = measure(quick_request("moody.cu", {"Mood=good,killed_once"}));
  EXPECT_THAT(job.outcomes("Mood"), ElementsAre("good: measured", "killed_once: measured"));
  EXPECT_THAT(job.notices, HasSubstr("killed by signal 9"));
}

TEST(Sweep, AWorkloadsPrintingDoesNotReachTheProtocol) {
  EXPECT_THAT(measure(quick_request("moody.cu", {"Mood=chatty"})).outcomes("Mood"),
              ElementsAre("chatty: measured"));
}

TEST(Sweep, WhatIsTooLargeForTheDeviceIsSkippedWithItsReason) {
  const FinishedJob job = measure(quick_request("moody.cu", {"Mood=greedy,good"}));
  EXPECT_THAT(job.outcomes("Mood"), ElementsAre("good: measured", "greedy: skipped"));
  EXPECT_THAT(job.with("Mood", "greedy").note, HasSubstr("needs 9.01 PB of memory"));
}

TEST(Sweep, AVersion1WorkloadRunsAndATypeThatItRefusesIsShownSo) {
  const FinishedJob job = measure(quick_request("version1.cu"));
  EXPECT_THAT(job.outcomes("OffsetT"), ElementsAre("I32: measured", "I64: measured", "U32: refused"));
  EXPECT_THAT(job.with("OffsetT", "U32").note, HasSubstr("offsets must be signed"));
  EXPECT_EQ(job.with("OffsetT", "I64").verified, true);
  EXPECT_THAT(
      measure(quick_request("version1.cu", {"OffsetT=I32", "Fate=skips,refuses,converts"})).outcomes("Fate"),
      ElementsAre("converts: converted", "refuses: refused", "skips: skipped"));
  EXPECT_THAT(measure(quick_request("version1.cu", {"OffsetT=I32", "Count=2^31"})).outcomes("Count"),
              ElementsAre("2147483648: does_not_fit"));
}

TEST(Sweep, ACompileErrorShowsTheCompilersMessageAndKeepsTheEarlierFile) {
  const TemporaryFolder folder;
  write_file(folder / "broken.cu", "\n\nint x = undeclared_name;\n");
  write_file(folder / "out.kscope", "earlier results");
  const FinishedJob job = finish(RunJob::measure(quick_request(folder / "broken.cu"), folder / "out.kscope"));
  EXPECT_EQ(job.data.measurements.at(0).outcome, Outcome::not_compiled);
  EXPECT_THAT(job.notices, testing::ContainsRegex("broken.cu:3:.*undeclared_name"));
  EXPECT_EQ(read_file(folder / "out.kscope.bak"), "earlier results");
  EXPECT_EQ(read_store(folder / "out.kscope").measurements.at(0).outcome, Outcome::not_compiled);
}

TEST(Sweep, MoreContendersThanTheBackEndCanQueueAreAllMeasured) {
  const TemporaryFolder folder;
  write_file(folder / "many.cu", R"(// @axis K integer 1
// @interleave K
#include <kernelscope/workload.h>
void workload(ks::State& state) { state.launch([](ks::Stream) {}); }
)");
  const FinishedJob job = measure(quick_request(folder / "many.cu", {"K=[1:1100]"}));
  EXPECT_EQ(std::ranges::count(job.data.measurements, Outcome::measured, &Measurement::outcome), 1100);
}

TEST(Sweep, StopKeepsWhatWasMeasuredAndResumeMeasuresTheRestOnce) {
  const TemporaryFolder folder;
  RunRequest request = quick_request("moody.cu", {"N=[1:40]"});
  request.hot = false;
  const FinishedJob stopped = finish(RunJob::measure(request, folder / "out.kscope"),
                                     [](const Dataset& data) { return data.measurements.size() >= 2; });
  ASSERT_LT(stopped.data.measurements.size(), 40U);
  EXPECT_EQ(read_store(folder / "out.kscope").measurements, stopped.data.measurements);

  EXPECT_EQ(finish(RunJob::resume(folder / "out.kscope")).data.measurements.size(),
            40 - stopped.data.measurements.size());
  const auto outcomes = FinishedJob{read_store(folder / "out.kscope")}.outcomes("N");
  EXPECT_EQ(std::set(outcomes.begin(), outcomes.end()).size(), 40U);
  EXPECT_THAT(finish(RunJob::resume(folder / "out.kscope")).notices, HasSubstr("Nothing is left"));
}

}  // namespace ks::test
