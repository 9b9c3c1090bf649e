#include <gmock/gmock.h>

#include "engine/analysis/compare/evidence.h"
#include "engine/base/process.h"
#include "engine/base/text.h"
#include "engine/jobs/programs/frameworks.h"
#include "engine/store/store.h"
#include "tests/engine/jobs/jobs.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ReadyPrograms : public testing::Test {
 protected:
  /// A script that prints rows N=1 and N=2 after `prelude`, which sees its own count of runs in $run.
  std::string script(const std::string& name, const std::string& second_time,
                     const std::string& prelude = {}) {
    const std::string log = folder_ / "log";
    write_file(folder_ / name, "#!/bin/sh\nprintf " + name + " >>" + log + "\nrun=$(tr -cd " + name + " <" +
                                   log + " | wc -c)\n" + prelude + R"(
exec >"${1:-/dev/stdout}"
echo '| N | Samples | GPU Time | Noise |'; echo '|---|---|---|---|'; echo '| 1 | 5x | 100.0 us | 1% |'
test -n "$short" || echo "| 2 | 5x | )" +
                                   second_time + " us | 1% |\"\n");
    std::filesystem::permissions(folder_ / name, std::filesystem::perms::owner_all);
    return "exec:" + (folder_ / name).string();
  }

  static RunRequest request_for(const std::string& ref, const std::string& cmp) {
    return {.builds = parse_sides({ref}, {cmp}), .max_time_s = 5};
  }

  TemporaryFolder folder_;
};

std::vector<RowStatus> statuses_in(const FinishedJob& job) {
  std::vector<RowStatus> statuses;
  for (const ComparedRow& row : compare_sides(job.data).rows) statuses.push_back(row.status);
  return statuses;
}

TEST_F(ReadyPrograms, TheyTakeTurnsInRandomOrderUntilEveryRowIsDecided) {
  const FinishedJob job = measure(request_for(script("a", "200"), script("b", "210") + " {out}"));
  EXPECT_THAT(statuses_in(job), ElementsAre(RowStatus::same, RowStatus::slower)) << job.error_text();
  EXPECT_TRUE(job.data.is_complete());
  const std::string log = read_file(folder_ / "log");
  EXPECT_EQ(log.size(), 2 * (1 + fewest_deciding_rounds));
  std::set<std::string> orders;
  for (std::size_t i = 2; i < log.size(); i += 2) orders.insert(log.substr(i, 2));
  EXPECT_THAT(orders, ElementsAre("ab", "ba"));
}

TEST_F(ReadyPrograms, OneThatFailsHangsOrChangesItsRowsGetsNoVerdict) {
  for (const auto& [prelude, reason] :
       {std::pair{"test $run -lt 4 || { echo 'out of memory' >&2; exit 3; }",
                  "status 3. It last printed: out of memory"},
        {"test $run -lt 4 || sleep 60", "did not end in 2 s"},
        {"test $run -lt 4 || short=1", "it left out"},
        {"test $run -lt 4 || { echo hello; exit; }", "no results that can be read"}}) {
    std::filesystem::remove(folder_ / "log");
    RunRequest request = request_for(script("a", "200"), script("b", "200", prelude));
    request.timeout_s = 2;
    const FinishedJob job = measure(request);
    EXPECT_THAT(statuses_in(job), ElementsAre(RowStatus::failed, RowStatus::failed)) << job.error_text();
    EXPECT_THAT(job.with("N", "1", cmp_label).note, HasSubstr(reason));
  }
}

TEST_F(ReadyPrograms, OneThatFailsAtOnceLeavesAnUnfinishedFileThatCanBeResumed) {
  const std::string token = folder_ / "token";
  const auto request = request_for(script("a", "200"), script("b", "200", "test -e " + token + " || exit 1"));
  EXPECT_THAT(finish(RunJob::measure(request, folder_ / "out.kscope")).error_text(),
              HasSubstr("exited with status 1"));
  EXPECT_FALSE(read_store(folder_ / "out.kscope").is_complete());
  write_file(token, "");
  finish(RunJob::resume(folder_ / "out.kscope"));
  EXPECT_THAT(missing_evidence(compare_sides(read_store(folder_ / "out.kscope"))), testing::IsEmpty());
}

TEST_F(ReadyPrograms, OneThatIsRebuiltMeanwhileIsRefused) {
  const FinishedJob job =
      measure(request_for(script("a", "200"), script("b", "200", "test $run -ne 3 || echo >>$0")));
  EXPECT_THAT(job.error_text(), HasSubstr("/b has changed since this run began"));
}

TEST_F(ReadyPrograms, BadRequestsSayWhatToDo) {
  EXPECT_THAT(measure(request_for("exec:no-such-program", "exec:true")).error_text(),
              HasSubstr("no program 'no-such"));
  EXPECT_THAT(measure(request_for("exec:true", "git:main")).error_text(),
              HasSubstr("give exec: to both sides"));
}

TEST_F(ReadyPrograms, AGoogleBenchmarkProgramIsRecognisedAndAskedForShortRunsOfTheUndecidedRows) {
  write_file(folder_ / "b.cpp", R"cpp(#include <benchmark/benchmark.h>
#include <cstdlib>
#include <fstream>
#include <random>
                                      void timed(benchmark::State& state) {
                                        std::random_device random;
                                        const double time_s = state.range(0) == 1
                                                                  ? 0.1 * std::atoi(std::getenv("FACTOR"))
                                                                  : 0.1 + 1e-4 * (random() % 1000);
                                        for (auto _ : state) state.SetIterationTime(time_s);
                                        std::ofstream(std::getenv("LOG"), std::ios::app) << state.range(0);
                                      }
                                      BENCHMARK(timed)->Arg(1)->Arg(2)->UseManualTime();
                                      BENCHMARK_MAIN();
  )cpp");
  const std::string program = folder_ / "b";
  ASSERT_EQ(run_to_end({{"c++", folder_ / "b.cpp", "-o", program, "-lbenchmark", "-lpthread"}}).output, "");
  const std::string prefix = "exec:env LOG=" + (folder_ / "log").string();
  RunRequest request = request_for(prefix + " FACTOR=1 " + program, prefix + " FACTOR=2 " + program);
  request.max_time_s = 4;
  const FinishedJob job = measure(request);
  EXPECT_EQ(statuses_in(job).at(0), RowStatus::slower) << job.error_text();
  const std::string log = read_file(folder_ / "log");
  EXPECT_EQ(std::ranges::count(log, '1'), 2 * (1 + fewest_deciding_rounds));
  EXPECT_GT(std::ranges::count(log, '2'), std::ranges::count(log, '1'));
}

TEST(Frameworks, NvbenchIsAskedForFewSamplesOfEachUndecidedState) {
  const auto nvbench = make_framework({"env", "bench", "-b", "sort", "-a", "N=[1,2]", "-d", "0"},
                                      {protocol::Framework::nvbench, 1}, "--target-samples");
  const auto state = [](const char* size) {
    return std::string(R"({"name": "sort", "states": [{"axis_values": [{"name": "N{io}", "value": ")") +
           size + "\"}]}]}";
  };
  const ProgramOutput output = nvbench->read(R"({"benchmarks": [)" + state("1") + "," + state("2") + "]}");
  EXPECT_EQ(output.text.find("sort"), output.text.rfind("sort"));
  EXPECT_EQ(
      join(nvbench->command_for({output.selectors.at(1)}, 1.0), " "),
      "env bench --stopping-criterion sample-count --target-samples 5 --json {out} --min-samples 5 -d 0 "
      "-b sort -a N{io}=2");
  // 20 ms hold 57 samples of 250 µs, with 100 µs between them.
  EXPECT_THAT(join(nvbench->command_for({}, 250e-6), " "), HasSubstr("--target-samples 57 "));
}

}  // namespace
}  // namespace ks::test
