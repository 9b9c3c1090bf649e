#include "engine/jobs/sweep/counter_pass.h"

#include <gmock/gmock.h>

#include "engine/gpu/sampler_steps.h"
#include "engine/jobs/outbox.h"
#include "engine/protocol/wire.h"
#include "tests/support/cause_builder.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

CounterValues all_counters_at(double value) {
  CounterValues values;
  values.fill(value);
  return values;
}

/// Rows of a saved run, whose units number them from 0. Each launches two kernels.
class CounterPassOfRows : public testing::Test {
 protected:
  void measure(std::initializer_list<double> changes) {
    outbox_.open(folder_ / "run.kscope", StoreWriter::Mode::replace);
    std::uint32_t unit = 0;
    for (const double change : changes) {
      const Dataset results = traced_comparison({}, change);
      pass_.consider({unit++, {{0, ref_label}, {0, cmp_label}}}, results, outbox_.publish(results),
                     {.baseline = ref_label, .comparisons = 1});
    }
  }

  /// Every counter of a row is its number.
  std::optional<std::string> count(double budget_s, const std::string& problem = {}) {
    const auto runner = [&](const protocol::Count& request) {
      asked_.push_back(request.unit);
      const protocol::Counted reply{{2, {2, all_counters_at(request.unit + 0.5)}}, problem};
      return std::get<protocol::Counted>(
          protocol::decode_reply(encode(reply)).value_or(protocol::Heartbeat{}));
    };
    return pass_.run(
        runner, [&](auto metrics) { outbox_.publish({.later_kernel_metrics = std::move(metrics)}); },
        budget_s);
  }

  Dataset saved() {
    outbox_.finish({});
    return read_store(folder_ / "run.kscope");
  }

  TemporaryFolder folder_;
  Outbox outbox_;
  CounterPass pass_;
  std::vector<std::uint32_t> asked_;
};

TEST_F(CounterPassOfRows, TheLargestSlowdownGoesFirstAndEachRowGetsItsOwnCounters) {
  measure({0.05, 0, -0.5, 0.3});
  EXPECT_EQ(count(1e9), std::nullopt);
  EXPECT_THAT(asked_, testing::ElementsAre(3, 0, 2));
  const Dataset data = saved();
  EXPECT_EQ(data.kernel_metrics.size(), 6U);
  for (const auto& [id, kernels] : data.kernel_metrics) {
    const std::size_t row = index_of(id) / 2;
    EXPECT_EQ(kernels.at("init")[metric_of(dram_read_counter)], static_cast<double>(row) + 0.5);
  }
}

TEST_F(CounterPassOfRows, WithNoTimeToSpareOnlyTheSlowestRowIsCounted) {
  measure({0.05, 0.3, 0.1});
  count(0);
  EXPECT_THAT(asked_, testing::ElementsAre(1));
}

TEST_F(CounterPassOfRows, ARefusalEndsItAndCostsNoResult) {
  measure({0.05, 0.3});
  EXPECT_EQ(count(1e9, "run as root"), "run as root");
  EXPECT_THAT(asked_, testing::SizeIs(1));
  const Dataset data = saved();
  EXPECT_THAT(data.measurements, testing::SizeIs(4));
  EXPECT_THAT(data.kernel_metrics, testing::IsEmpty());
}

TEST(CountersByKernel, CountsAddUpAndRatesAreWeightedByCycles) {
  const std::vector<std::string> names{"pass", "pass", "idle"};
  const KernelMetrics kernels =
      counters_by_kernel(names, std::array{all_counters_at(10), all_counters_at(90), all_counters_at(-1)});
  EXPECT_EQ(kernels.at("pass")[metric_of(dram_read_counter)], 100);
  EXPECT_DOUBLE_EQ(kernels.at("pass")[metric_of(l2_hit_counter)].value_or(0), 0.82);
  EXPECT_TRUE(kernels.at("idle").empty());
  EXPECT_THAT(counters_by_kernel(names, std::vector{all_counters_at(1)}), testing::IsEmpty());
}

TEST(CountersByKernel, TheyComeWholeFromAnInterpreter) {
  struct Counting final : Sampler {
    void flush_cache() override {}
    void wait() override {}
    void begin_sample(bool /*is_gated*/) override {}
    void end_sample() override {}
    void begin_trace() override {}
    std::vector<Sample> collect_samples() override {
      return {{.counters = std::vector{all_counters_at(1.0 / 3), all_counters_at(-1)}}, {}};
    }
  } sampler;
  const auto samples = parse_samples(do_step(sampler, "collect"));
  ASSERT_EQ(samples.size(), 2U);
  EXPECT_EQ(samples[0].counters, sampler.collect_samples()[0].counters);
  EXPECT_EQ(samples[1].counters, std::nullopt);
}

}  // namespace
}  // namespace ks::test
