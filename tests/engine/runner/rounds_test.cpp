#include "engine/runner/rounds.h"

#include <gmock/gmock.h>

#include "engine/base/statistics.h"
#include "engine/runner/contender.h"
#include "tests/engine/runner/idle_instance.h"

namespace ks {
namespace {

/// Runs the loop against a model of a device: `time_of(contender, samples so far)`. With `move_s`, each round
/// begins with a move of that length.
std::vector<Timings> simulate_rounds(std::size_t count, const std::vector<Question>& questions,
                                     const RoundRules& rules,
                                     const std::function<double(std::size_t, int)>& time_of,
                                     double move_s = 0) {
  double now_s = 0;
  int taken = 0;
  const auto run = [&](std::span<const PassOrder> orders) {
    std::vector<std::vector<double>> times;
    for (const PassOrder& order : orders) {
      times.emplace_back();
      for (const std::size_t contender : order)
        now_s += times.back().emplace_back(time_of(contender, taken++));
    }
    return times;
  };
  SampleSource source{run, [&] { return now_s; }, 1024};
  if (move_s > 0) source.move_buffers = [&](const auto&) { now_s += move_s; };
  std::mt19937_64 random(1);
  return measure_rounds(count, questions, rules, source, random);
}

Contender traced_contender(const char* offset_type, const char* kernel, const BuildLabel& build = {}) {
  return {.result = {.build = build, .axes = {{"OffsetT", offset_type}}},
          .traced = Sample{.records = {{.name = kernel, .grid = {1, 1, 1}}}}};
}

}  // namespace

TEST(Rounds, AClearChangeIsDecidedInTheFewestRounds) {
  const auto timings = simulate_rounds(
      2, {{1, 0}}, {}, [](std::size_t contender, int) { return contender == 0 ? 1e-3 : 1.1e-3; });
  EXPECT_EQ(timings[1].rounds_s.size(), fewest_deciding_rounds);
  const std::vector<double> one_fewer(fewest_deciding_rounds - 1, 1e-3);
  EXPECT_EQ(judge_paired(one_fewer, one_fewer, {}).verdict, Verdict::unsure);
}

TEST(Rounds, SteadyDriftDoesNotLookLikeImpact) {
  // Each sample is 3% slower than the first, so in a fixed order the last contender would lose 9%.
  const auto timings = simulate_rounds(4, {{1, 0}, {2, 0}, {3, 0}}, {},
                                       [](std::size_t, int taken) { return 1e-4 * (1 + 0.03 * taken); });
  for (const Timings& other : timings)
    EXPECT_NEAR(judge_paired(timings[0].rounds_s, other.rounds_s, {}).change, 0, 1e-9);
}

TEST(Rounds, ASlowPlaceInThePassLeavesNoVerdictUnsure) {
  // Whoever runs first and last loses 10%. In the second pattern, that changes with every pass.
  for (const std::string_view slow_places : {"x..x", "x..x.xx."}) {
    for (const auto& [factor, verdict] : {std::pair(1.0, Verdict::same), std::pair(1.03, Verdict::slower)}) {
      const auto timings =
          simulate_rounds(2, {{1, 0}}, {}, [&, factor = factor](std::size_t contender, int taken) {
            return 1e-4 * (contender == 1 ? factor : 1) *
                   (slow_places[taken % slow_places.size()] == 'x' ? 1.1 : 1);
          });
      EXPECT_EQ(judge_paired(timings[0].rounds_s, timings[1].rounds_s, {}).verdict, verdict) << slow_places;
      EXPECT_LT(timings[1].rounds_s.size(), 200U) << slow_places;
    }
  }
}

TEST(Rounds, ARoundThatBeginsWithAMoveSamplesForAboutAsLong) {
  // A pass takes about 0.42 ms, and whoever runs first and last in it loses 10%.
  const auto time_of = [](std::size_t, int taken) { return taken % 4 % 3 == 0 ? 1.1e-4 : 1e-4; };
  for (const auto& [move_s, passes] : {std::pair(1e-5, 2U), std::pair(9e-3, 20U), std::pair(1.0, 32U)}) {
    const auto timings = simulate_rounds(2, {{1, 0}}, {.max_time_s = 100}, time_of, move_s);
    EXPECT_EQ(timings[1].samples_s.size(), timings[1].rounds_s.size() * 2 * passes) << move_s;
    EXPECT_EQ(judge_paired(timings[0].rounds_s, timings[1].rounds_s, {}).verdict, Verdict::same) << move_s;
    if (passes > 2) {
      EXPECT_LT(timings[1].rounds_s.size(), 20U) << move_s;
    }
  }
}

TEST(Rounds, SlowFirstSamplesAreLeftOut) {
  const auto timings =
      simulate_rounds(1, {{0}}, {}, [](std::size_t, int taken) { return 1e-4 * std::max(1, 10 - taken); });
  EXPECT_THAT(timings[0].samples_s, testing::Each(1e-4));
}

TEST(Rounds, AnUndecidedPairGoesOnAloneUntilTheTimeIsUp) {
  // The second pair differs by just the margin, which no number of rounds can decide.
  const auto timings =
      simulate_rounds(4, {{1, 0}, {3, 2}}, {.max_time_s = 0.5}, [](std::size_t contender, int taken) {
        return contender == 3 ? 1.01e-3 + 1e-5 * std::sin(taken * taken) : 1e-3;
      });
  EXPECT_EQ(timings[1].rounds_s.size(), fewest_deciding_rounds);
  EXPECT_NEAR(static_cast<double>(timings[3].samples_s.size()), 0.5 / 2e-3, 40);
}

TEST(Contenders, OnlyTheSameCodeWithTheSameKnownLaunchesCountsAsUnchanged) {
  const auto is_cleared = [](const std::function<void(Contender&, Contender&)>& change) {
    std::vector<Contender> pair;
    for (const BuildLabel& build : {ref_label, cmp_label})
      pair.emplace_back(traced_contender("I32", "axpy", build)).result.code_digest = "same";
    change(pair[0], pair[1]);
    take_out_unchanged(pair, ref_label);
    EXPECT_EQ(pair[0].is_in(), pair[1].is_in());
    return pair[1].result.is_unchanged;
  };
  EXPECT_TRUE(is_cleared([](Contender&, Contender&) {}));
  EXPECT_FALSE(is_cleared([](Contender&, Contender& cmp) {
    cmp.traced->records.push_back({.grid = {1, 1, 1}});
  }));
  EXPECT_FALSE(is_cleared([](Contender&, Contender& cmp) { cmp.host_digest = "other arguments"; }));
  EXPECT_FALSE(is_cleared([](Contender&, Contender& cmp) { cmp.result.stand_in = "other tuning"; }));
  // As a GPU back end without its tracer reports a launch.
  EXPECT_FALSE(
      is_cleared([](Contender& ref, Contender& cmp) { ref.traced = cmp.traced = Sample{.records = {{}}}; }));
}

TEST(Contenders, WorkThatEscapesTheTimedStreamFails) {
  const auto outcome_of = [](std::vector<TraceRecord> records) {
    Contender contender{.instance = std::make_unique<test::IdleInstance>(),
                        .traced = Sample{.seconds = 10e-6, .records = std::move(records)}};
    take_out_if_untimed(contender, false);
    return contender.result.outcome;
  };
  EXPECT_EQ(outcome_of({{.begin_ns = 2'000, .end_ns = 9'000}}), Outcome::measured);
  EXPECT_EQ(outcome_of({{.begin_ns = 2'000, .end_ns = 900'000}}), Outcome::crashed);
  EXPECT_EQ(outcome_of({}), Outcome::crashed);
}

TEST(Contenders, ABaselineStaysWhileAnyBuildDiffersFromIt) {
  std::vector<Contender> contenders;
  for (const auto& [label, digest] : {std::pair{"a", "1"}, {"b", "2"}, {"c", "1"}})
    contenders.emplace_back(traced_contender("I32", "axpy", {label})).result.code_digest = digest;
  take_out_unchanged(contenders, {"a"});
  EXPECT_TRUE(contenders[0].is_in() && contenders[1].is_in());
  EXPECT_TRUE(contenders[2].result.is_unchanged);
}

TEST(Contenders, TwoOffsetTypesThatRunOneKernelAreNotShownAsTwo) {
  std::vector<Contender> contenders;
  contenders.push_back(traced_contender("I32", "scan<unsigned>"));
  contenders.push_back(traced_contender("U32", "scan<unsigned>"));
  contenders.push_back(traced_contender("I64", "scan<unsigned long>"));
  contenders.push_back(traced_contender("U64", "scan<unsigned long>", cmp_label));
  take_out_converted_offset_types(contenders);
  EXPECT_EQ(contenders[1].result.outcome, Outcome::converted);
  EXPECT_EQ(contenders[1].result.note, "runs the very same kernels as OffsetT=I32");
  EXPECT_EQ(std::ranges::count_if(contenders, &Contender::is_in), 3);
}

}  // namespace ks
