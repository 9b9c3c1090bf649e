#include <gmock/gmock.h>

#include "engine/analysis/compare/comparison.h"
#include "engine/compile/shipped_files.h"
#include "engine/jobs/inquiries.h"
#include "engine/plan/chosen_workloads.h"
#include "engine/plan/plan.h"
#include "tests/engine/jobs/jobs.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Python : public testing::Test {
 protected:
  RunRequest request_for(const std::string& text) {
    write_file(folder_ / "bench.py", text);
    RunRequest request = quick_request(folder_ / "bench.py");
    request.margin.relative = 0.5;
    request.max_time_s = 10;
    return request;
  }

  TemporaryFolder folder_;
};

TEST_F(Python, TheExampleIsDescribedVerifiedAndTraced) {
  RunRequest request = quick_request(source_path("examples/word_count.py"), {"Words=500", "Vocabulary=10"});
  const auto axes = describe_workloads(request, {}).at(0).axes;
  EXPECT_THAT(axes.at(0).values, ElementsAre("1000", "10000"));
  const FinishedJob job = measure(request);
  const Measurement& result = job.with("Words", "500");
  EXPECT_EQ(result.verified, true);
  EXPECT_DOUBLE_EQ(result[item_rate_metric].value_or(0) * result.time_s.value_or(0), 500);
  EXPECT_EQ(job.data.dispatches.size(), 2U);
}

TEST_F(Python, ARunnerThatLacksItsModulesIsSentThem) {
  std::filesystem::create_directory(folder_ / "kernels");
  write_file(folder_ / "kernels/__init__.py", "from .fast import answer\n");
  write_file(folder_ / "kernels/fast.py", "import os, table as t\nanswer = t.VALUE\n");
  write_file(folder_ / "table.py", "VALUE = 7.0\n");
  write_file(folder_ / "private.py", "");
  RunRequest request =
      request_for("from kernels import answer\ndef call(): return answer\ndef reference(): return 7.0\n");
  protocol::Open sent = runner_settings(request, find_workloads(request));
  pack_project_files(sent);
  EXPECT_EQ(sent.project_files.size(), 4U);

  write_file(folder_ / "table.py", "VALUE = 8.0\n");
  request.workloads = {unpack_project_files(sent).workloads.at(0).path};
  const FinishedJob job = measure(request);
  EXPECT_EQ(job.data.measurements.at(0).verified, true) << job.error_text();
}

TEST_F(Python, AWrongResultAnExceptionASkipOrACrashCostsOneConfiguration) {
  const FinishedJob job = measure(request_for(R"(import os
AXES = {"Mood": ["wrong", "raises", "skips", "dies", "good"]}
def setup(Mood):
    if Mood == "skips": raise NotImplementedError("not here")
    return Mood
def call(mood):
    if mood == "dies": os.abort()
    return {"good": 1.0, "wrong": 1.1}[mood]
def reference(mood): return 1.0
)"));
  EXPECT_THAT(job.outcomes("Mood"), ElementsAre("dies: crashed", "good: measured", "raises: crashed",
                                                "skips: skipped", "wrong: wrong"));
  EXPECT_THAT(job.with("Mood", "raises").note, HasSubstr("KeyError"));
  EXPECT_THAT(job.with("Mood", "raises").note, HasSubstr("bench.py\", line 8"));
}

TEST_F(Python, EachBuildHasItsOwnModulesEvenThoseImportedLate) {
  RunRequest request = request_for("import time\ndef call():\n    import lib\n    time.sleep(lib.DELAY)\n");
  for (const char* side : {"old", "new"}) std::filesystem::create_directory(folder_ / side);
  write_file(folder_ / "old/lib.py", "DELAY = 0.001\n");
  request.builds = parse_sides({folder_ / "old"}, {folder_ / "new"});
  // The edit keeps the size, and comes too soon for a .pyc file's date to show it.
  for (const auto& [delay, status] : {std::pair{"0.001", RowStatus::same}, {"0.004", RowStatus::slower}}) {
    write_file(folder_ / "new/lib.py", std::string("DELAY = ") + delay + "\n");
    const FinishedJob job = measure(request);
    EXPECT_EQ(compare_sides(job.data).rows.at(0).status, status) << job.error_text();
    EXPECT_EQ(job.data.builds.at(1).named_code, NamedCode::read);
  }
}

TEST_F(Python, ADefineChangesWhatIsDerivedFromItAndAnUnknownOneIsNotIgnored) {
  RunRequest request = request_for("import time\nMS = 1\nS = MS / 1000\ndef call(): time.sleep(S)\n");
  request.builds = parse_sides({}, {"flags:-DMS=4"});
  EXPECT_EQ(compare_sides(measure(request).data).rows.at(0).status, RowStatus::slower);
  request.builds = parse_sides({}, {"flags:-DMSS=4"});
  EXPECT_THAT(compare_sides(measure(request).data).rows.at(0).reason, HasSubstr("-DMSS has no effect"));
  request.builds = parse_sides({}, {"flags:-O3"});
  EXPECT_THAT(measure(request).error_text(), HasSubstr("and not -O3"));
}

TEST_F(Python, BuildsShareTheirInputsOnlyWhereTheyAreEqual) {
  RunRequest request = request_for(R"(import builtins
SIZE = 2
seen = vars(builtins).setdefault("seen", set())
def setup(): return [0] * SIZE
def call(items): return len(items)
def reference(items): return SIZE
def work(items):
    seen.add(id(items))
    return {"items": len(seen)}
)");
  for (const auto& [flag, inputs] : {std::pair{"flags:-DSIZE=2", 1}, {"flags:-DSIZE=3", 2}}) {
    request.builds = parse_sides({}, {flag});
    const Measurement cmp = measure(request).data.measurements.at(1);
    EXPECT_EQ(cmp.verified, true);
    EXPECT_NEAR(cmp[item_rate_metric].value_or(0) * cmp.time_s.value_or(0), inputs, 1e-9);
  }
}

TEST_F(Python, AFileThatCannotBeImportedNamesItsLine) {
  EXPECT_THAT(measure(request_for("\ndef call(:\n")).error_text(), HasSubstr("bench.py\", line 2"));
  EXPECT_THAT(measure(request_for("x = 1\n")).error_text(), HasSubstr("defines no function call()"));
}

TEST(OtherKinds, AFileThatIsNoWorkloadSaysWhatItIsAndWhatToDo) {
  const TemporaryFolder folder;
  const auto refusal_of = [&](const char* name, std::string_view text) {
    write_file(folder / name, text);
    return measure(quick_request(folder / name)).error_text();
  };
  EXPECT_THAT(refusal_of("a.json", "{}"), HasSubstr("kernelscope compare"));
  EXPECT_THAT(refusal_of("a.cpp", "#include <benchmark/benchmark.h>\n"),
              HasSubstr("is a Google Benchmark source"));
  EXPECT_THAT(refusal_of("b.cu", "int main() {}\n"), HasSubstr("is a program's source"));
  EXPECT_THAT(measure(quick_request(program_path("kernelscope-runner"))).error_text(),
              HasSubstr("--ref 'exec:OLD'"));
}

}  // namespace
}  // namespace ks::test
