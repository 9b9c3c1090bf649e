#include <gmock/gmock.h>

#include <set>

#include "engine/base/text.h"
#include "engine/plan/chosen_workloads.h"
#include "engine/plan/plan.h"
#include "engine/runner/bench.h"
#include "engine/runner/host_backend.h"
#include "engine/runner/workload_set.h"
#include "tests/engine/jobs/jobs.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

/// What nvbench_moods.cu takes on input that it has not seen.
constexpr double fresh_input_s = 2e-3;

/// A device with room for the shared buffers, and then for little else.
class CrampedBackend final : public Backend {
 public:
  std::size_t free_bytes() const override { return allocations_ == 0 ? 16U << 20U : 2U << 20U; }
  void* allocate(std::size_t bytes) override { return ++allocations_, host_->allocate(bytes); }

  BackendFacts facts() const override { return host_->facts(); }
  void* stream() const override { return nullptr; }
  void release(void* memory) override { host_->release(memory); }
  void set_bytes(void* memory, unsigned char value, std::size_t bytes) override {
    host_->set_bytes(memory, value, bytes);
  }
  void copy(void* to, const void* from, std::size_t bytes) override { host_->copy(to, from, bytes); }
  std::uint64_t digest(const void* memory, std::size_t bytes) override {
    return host_->digest(memory, bytes);
  }
  void flush_cache() override {}
  void wait() override {}
  void begin_sample(bool is_gated) override { host_->begin_sample(is_gated); }
  void end_sample() override { host_->end_sample(); }
  void begin_trace() override { host_->begin_trace(); }
  std::vector<Sample> collect_samples() override { return host_->collect_samples(); }

 private:
  std::unique_ptr<Backend> host_ = open_host_backend();
  int allocations_ = 0;
};

}  // namespace

TEST(NvbenchMeasuring, TimesWhatTheBenchmarkAsksForAndSaysWhyItCannot) {
  const FinishedJob job = measure(quick_request("nvbench_moods.cu"));
  ASSERT_EQ(job.error_text(), "");
  const auto row = [&](const char* mood) -> const Measurement& { return job.with("Mood", mood); };
  EXPECT_LT(row("timer").time_s.value_or(1), fresh_input_s / 2);
  for (const char* mood : {"in_place", "on_device", "reallocates"}) {
    EXPECT_GE(row(mood).time_s, fresh_input_s) << mood << ": " << row(mood).note;
    EXPECT_EQ(row(mood).verified, std::nullopt);
  }
  EXPECT_EQ(row("on_device").note, "");
  EXPECT_THAT(row("reallocates").note, HasSubstr("its launches reallocate"));

  const Measurement& counts = row("counts");
  EXPECT_NEAR(counts[item_rate_metric].value_or(0) * counts.time_s.value_or(0), 1000, 0.01);
  EXPECT_NEAR(counts[bandwidth_metric].value_or(0) * counts.time_s.value_or(0), 4500, 0.01);
  EXPECT_EQ(
      counts.note,
      "Collisions 7; KernelScope's stopping rule replaces set_timeout; its collect_* calls are ignored");

  EXPECT_EQ(row("skips").outcome, Outcome::skipped);
  EXPECT_EQ(row("skips").note, "not today");
  for (const auto& [mood, cause] : {std::pair{"no_stop", "timer.stop(), once"},
                                    {"two_intervals", "timer.stop(), once"},
                                    {"twice", "exec() twice"},
                                    {"throws", "out of luck"},
                                    {"wrong_axis", "no int64 axis named 'Mood'"},
                                    {"no_exec", "neither state.exec() nor state.skip()"}}) {
    EXPECT_EQ(row(mood).outcome, Outcome::crashed) << mood;
    EXPECT_THAT(row(mood).note, HasSubstr(cause));
  }
}

TEST(NvbenchMeasuring, SidesShareBuffersThatMoveAndEachFindsItsOwnInputThere) {
  const TemporaryFolder folder;
  const auto side = [&](const std::string& number) {
    return "flags:-DSIDE=" + number + " '-DADDRESS_LOG=\"" + (folder / number).string() + "\"'";
  };
  RunRequest request = quick_request("nvbench_moods.cu", {"Mood=on_device"});
  request.builds = parse_sides({side("1")}, {side("2")});
  request.margin = {1e-9, 1e-12};
  request.max_time_s = 0.5;
  const FinishedJob job = measure(request);
  EXPECT_GE(job.with("Mood", "on_device", ref_label).time_s, fresh_input_s);
  EXPECT_GE(job.with("Mood", "on_device", cmp_label).time_s, fresh_input_s);

  const auto addresses_of = [&](const char* number) {
    const std::string log = read_file(folder / number);
    const auto lines = split_words(log);
    // The static table takes two trials, of two launches each, in the benchmark's own memory.
    return std::set<std::string>(lines.begin() + 4, lines.end());
  };
  EXPECT_GT(addresses_of("1").size(), 1U);
  EXPECT_EQ(addresses_of("1"), addresses_of("2"));
}

TEST(NvbenchMeasuring, SidesTakeTurnsWhereThereIsNoRoomForBothInputs) {
  const RunRequest request = as_a_against_a(quick_request("nvbench_moods.cu", {"Mood=on_device"}));
  const protocol::Open settings = runner_settings(request, find_workloads(request));
  ModuleCache cache(find_toolchain(BackendKind::host, ""));
  WorkloadSet workloads(settings, cache, [](const auto&) {}, {});
  const Plan plan = make_plan(request, workloads.describe({}).workloads);
  workloads.compile(plan.units.front(), {});

  Bench bench(std::make_unique<CrampedBackend>(), settings, [](auto) {});
  const auto rows =
      bench.measure("moods", *workloads.benchmark_of(0).workload, plan.tasks.front()).results.measurements;
  ASSERT_EQ(rows.size(), 2U);
  for (const Measurement& row : rows) {
    EXPECT_GE(row.time_s, fresh_input_s);
    EXPECT_GE(row.rounds_s.size(), fewest_deciding_rounds);
    EXPECT_THAT(row.note, HasSubstr("no room for a copy of each input"));
  }
}

}  // namespace ks::test
