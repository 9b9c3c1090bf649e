// The runner against a model of a benchmark whose buffers are slow to move, as an nvbench source's are.
#include <gtest/gtest.h>

#include "engine/runner/bench.h"
#include "engine/runner/host_backend.h"

namespace ks {
namespace {

/// Ref takes 100 µs. Cmp takes 3 µs more, but for one placement in four, unless it has Ref's code.
class PlacedWorkload final : public Workload, public Sampler {
 public:
  explicit PlacedWorkload(bool has_change) : has_change_(has_change) {}

  std::set<void*> places;

  std::vector<WorkloadSpec> describe(const std::stop_token& /*stop*/) override { return {}; }
  protocol::Compiled compile(const protocol::Compile& /*request*/, const std::stop_token& /*stop*/) override {
    return {};
  }
  std::unique_ptr<Instance> set_up(std::uint32_t /*unit*/, const protocol::Candidate& candidate,
                                   const InstanceContext& /*context*/) override {
    return std::make_unique<Side>(*this, has_change_ && candidate.build == cmp_label);
  }
  Sampler* own_sampler() override { return this; }

  void flush_cache() override {}
  void wait() override {}
  void begin_sample(bool /*is_gated*/) override {}
  void end_sample() override { samples_.push_back({.seconds = last_launch_s_}); }
  void begin_trace() override {}
  std::vector<Sample> collect_samples() override { return std::exchange(samples_, {}); }

 private:
  class Side final : public Instance {
   public:
    Side(PlacedWorkload& workload, bool is_changed) : workload_(workload), is_changed_(is_changed) {}

    InstanceFacts facts() const override {
      return {.buffer_bytes = {8}, .code = {.device = is_changed_ ? "new" : "old"}, .move_s = 100};
    }
    void fill(std::span<void* const> addresses) override { workload_.places.insert(place_ = addresses[0]); }
    void launch() override {
      const bool is_lucky = reinterpret_cast<std::uintptr_t>(place_) / 4096 % 4 == 0;
      workload_.last_launch_s_ = is_changed_ && !is_lucky ? 103e-6 : 100e-6;
    }
    void check() override {}

   private:
    PlacedWorkload& workload_;
    bool is_changed_;
    void* place_ = nullptr;
  };

  bool has_change_;
  double last_launch_s_ = 0;
  std::vector<Sample> samples_;
};

Verdict verdict_of(PlacedWorkload& workload, std::uint64_t seed) {
  Bench bench(open_host_backend(),
              {.builds = {{}, {}}, .baseline = ref_label, .comparisons = 1, .max_time_s = 60, .seed = seed},
              [](auto) {});
  const auto rows = bench.measure("placed", workload, {.candidates = {{0, ref_label}, {0, cmp_label}}})
                        .results.measurements;
  return judge_paired(rows.at(0).rounds_s, rows.at(1).rounds_s, {}).verdict;
}

}  // namespace

TEST(Placement, ARegressionThatOnePlacementHidesIsStillFound) {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    PlacedWorkload workload(true);
    EXPECT_EQ(verdict_of(workload, seed), Verdict::slower) << "seed " << seed;
  }
}

TEST(Placement, UnchangedCodeIsNotSetUpAgainForEachRound) {
  PlacedWorkload workload(false);
  EXPECT_EQ(verdict_of(workload, 1), Verdict::same);
  EXPECT_EQ(workload.places.size(), 1U);
}

}  // namespace ks
