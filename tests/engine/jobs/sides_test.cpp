#include <gmock/gmock.h>

#include "engine/base/process.h"
#include "engine/base/text.h"
#include "engine/store/store.h"
#include "tests/engine/jobs/jobs.h"

namespace ks::test {
namespace {

/// Its note says which header it was built against. The function is inline and has a static, which is
/// just what a loader would otherwise share between two modules.
constexpr std::string_view header_teller = R"(// @axis N integer 1
#include <kernelscope/workload.h>
#include <which.h>
inline const std::string& which() { static const std::string name = WHICH; return name; }
void workload(ks::State& state) {
  state.launch([&](ks::Stream) { state.set_note(which()); });
}
)";

void write_header(const std::filesystem::path& folder, const std::string& name) {
  std::filesystem::create_directories(folder);
  write_file(folder / "which.h", "#define WHICH \"" + name + "\"\n");
}

Verdict verdict_in(const FinishedJob& job, const Margin& margin = {}) {
  return judge_paired(job.with("Mood", "good", ref_label).rounds_s,
                      job.with("Mood", "good", cmp_label).rounds_s, margin)
      .verdict;
}

}  // namespace

TEST(Sides, ShortUngatedSamplesAreSpreadOverThreeCopiesOfEachBuild) {
  const TemporaryFolder folder;
  write_file(folder / "waits.cu", R"(// @axis N integer 1
#include <kernelscope/workload.h>
#include <fstream>
#include <memory>
static int launches_of_this_copy = 0;
void workload(ks::State& state) {
  state.synchronizes();
  const std::shared_ptr<void> logger(nullptr, [](void*) {
    std::ofstream(LOG, std::ios::app) << launches_of_this_copy << '\n';
  });
  state.launch([logger](ks::Stream) { ++launches_of_this_copy; });
}
)");
  RunRequest request = quick_request(folder / "waits.cu");
  request.builds = parse_sides({"flags:'-DLOG=\"" + (folder / "log").string() + "\"'"}, {});
  request = as_a_against_a(request);
  request.margin = {1e-9, 1e-15};
  request.max_time_s = 0.5;
  const FinishedJob job = measure(request);
  const std::string log = read_file(folder / "log");
  std::int64_t timed = 0;
  for (const auto count : split_words(log)) timed += parse_integer(count).value_or(0) > 1 ? 1 : 0;
  EXPECT_EQ(timed, 6) << log << job.error_text();
}

TEST(Sides, EachRunsItsOwnCodeWhateverItsFolderIsCalledAndAnEditedHeaderIsNoticed) {
  const TemporaryFolder folder;
  const auto odd = folder / "a b,$(touch pwned);'c'";
  write_header(odd, "old");
  write_header(folder / "new", "new");
  write_file(odd / "teller.cu", header_teller);
  RunRequest request = quick_request(odd / "teller.cu");
  request.builds = parse_sides({odd}, {folder / "new"});
  const FinishedJob job = measure(request);
  EXPECT_EQ(job.with("N", "1", ref_label).note, "old");
  EXPECT_EQ(job.with("N", "1", cmp_label).note, "new");
  EXPECT_EQ(job.identical_configurations, 0U);

  write_header(odd, "edited");
  EXPECT_EQ(measure(request).with("N", "1", ref_label).note, "edited");
}

TEST(Sides, ANewHeaderThatHidesAnotherIsNoticed) {
  const TemporaryFolder folder;
  write_header(folder / "library", "original");
  std::filesystem::create_directory(folder / "patches");
  write_file(folder / "teller.cu", header_teller);
  RunRequest request = quick_request(folder / "teller.cu");
  request.builds = parse_sides({folder / "patches", folder / "library"}, {});
  request = as_a_against_a(request);
  EXPECT_EQ(measure(request).with("N", "1", cmp_label).note, "original");
  write_header(folder / "patches", "patched");
  EXPECT_EQ(measure(request).with("N", "1", cmp_label).note, "patched");
}

TEST(Sides, ARevisionIsComparedWithoutTouchingTheWorkTree) {
  const TemporaryFolder folder;
  const auto git = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"git", "-C", folder.path(), "-c", "user.name=test", "-c",
                                 "user.email=test@example.invalid", "-c", "commit.gpgsign=false"});
    return run_to_end({words}).output;
  };
  write_header(folder / "include", "committed");
  write_file(folder / "teller.cu", header_teller);
  git({"init"});
  git({"add", "."});
  git({"commit", "-m", "first"});
  write_header(folder / "include", "edited");
  const std::string index = read_file(folder / ".git/index");

  RunRequest request = quick_request(folder / "teller.cu");
  request.builds = parse_sides({"git:HEAD"}, {});
  const FinishedJob job = measure(request);
  EXPECT_EQ(job.with("N", "1", ref_label).note, "committed");
  EXPECT_EQ(job.with("N", "1", cmp_label).note, "edited");
  EXPECT_EQ(read_file(folder / ".git/index"), index);
  EXPECT_EQ(git({"status", "--porcelain"}), " M include/which.h\n");

  request.builds = parse_sides({"git:--no-such-revision"}, {});
  EXPECT_THAT(measure(request).error_text(), testing::HasSubstr("has no revision '--no-such-revision'"));
}

TEST(Sides, AFlagThatAddsWorkIsCalledSlower) {
  RunRequest request = quick_request("moody.cu");
  request.builds = parse_sides({}, {"flags:-DSLEEP_MICROSECONDS=2000"});
  request.max_time_s = 10;
  EXPECT_EQ(verdict_in(measure(request)), Verdict::slower);
}

TEST(Sides, AnyNumberOfBuildsShareTheirRounds) {
  RunRequest request = quick_request("moody.cu");
  for (const auto& [label, sleep] : {std::pair{"mid", "2000"}, {"slow", "6000"}, {"fast", "0"}})
    request.builds.push_back({.label = {label}, .flags = {std::string("-DSLEEP_MICROSECONDS=") + sleep}});
  request.max_time_s = 10;
  const FinishedJob job = measure(request);
  EXPECT_EQ(job.data.ref_build().text, "mid");
  const auto verdict_of = [&](const char* label) {
    return judge_paired(job.with("Mood", "good", {"mid"}).rounds_s,
                        job.with("Mood", "good", {label}).rounds_s, {})
        .verdict;
  };
  EXPECT_EQ(verdict_of("slow"), Verdict::slower);
  EXPECT_EQ(verdict_of("fast"), Verdict::faster);
}

TEST(Sides, IdenticalCodeIsSaidAtOnceAndCanBeSkipped) {
  RunRequest request = quick_request("moody.cu");
  request.builds = parse_sides({}, {"flags:-DUNUSED=1"});
  request.only_changed = true;
  const FinishedJob job = measure(request);
  EXPECT_EQ(job.identical_configurations, 1U);
  EXPECT_THAT(job.outcomes("Mood"), testing::Each("good: skipped"));
}

TEST(Sides, OneThatDoesNotCompileSaysSoAndTheOtherIsStillMeasured) {
  RunRequest request = quick_request("moody.cu");
  request.builds = parse_sides({}, {"flags:-DSLEEP_MICROSECONDS=oops"});
  const FinishedJob job = measure(request);
  EXPECT_EQ(job.with("Mood", "good", ref_label).outcome, Outcome::measured);
  EXPECT_EQ(job.with("Mood", "good", cmp_label).outcome, Outcome::not_compiled);
}

TEST(Sides, AFolderWithoutTheLibraryIsRefused) {
  const TemporaryFolder folder;
  RunRequest request = quick_request("moody.cu");
  request.library = folder.path();
  EXPECT_THAT(measure(request).error_text(), testing::HasSubstr("holds neither CUB nor rocPRIM"));
}

TEST(Sides, RefiningReplacesOnlyTheUnsureRows) {
  const TemporaryFolder folder;
  RunRequest request = quick_request("moody.cu", {"N=100,200"});
  request.builds = parse_sides({}, {"flags:-DSLEEP_MICROSECONDS=2000"});
  request.max_time_s = 10;
  Dataset data = measure(request).data;
  for (Measurement& result : data.measurements) {
    if (result.axes.find("N") == "100") result.rounds_s.resize(3);
  }
  save_dataset(data, folder / "out.kscope");

  ASSERT_EQ(finish(RunJob::refine(folder / "out.kscope"), {}, data).error_text(), "");
  const FinishedJob refined{read_store(folder / "out.kscope")};
  ASSERT_EQ(refined.data.measurements.size(), 4U);
  EXPECT_EQ(verdict_in(refined), Verdict::slower);
  EXPECT_EQ(refined.data.measurements[3], data.measurements[3]);
}

}  // namespace ks::test
