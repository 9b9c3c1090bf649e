#include <gmock/gmock.h>

#include "engine/plan/named_builds.h"
#include "tests/support/failures.h"
#include "tests/support/race_simulation.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> ranks_of(const Ranking& ranking) {
  std::vector<std::string> ranks;
  for (const RankedBuild& build : ranking.builds)
    ranks.push_back(build.build.text + ":" + std::to_string(build.rank));
  std::ranges::sort(ranks);
  return ranks;
}

/// Each build takes the same time in each of 20 rounds.
void add_steady_stage(Dataset& data, StageId id, StageKind kind,
                      const std::vector<std::pair<std::string, double>>& times_s) {
  Stage& stage = data.stages[id] = {.kind = kind, .is_finished = true};
  for (const auto& [build, time_s] : times_s) {
    stage.builds.push_back({build});
    data.measurements.push_back(
        {.build = {build}, .time_s = time_s, .rounds_s = std::vector(20, time_s), .stage = id});
  }
}

TEST(Ranking, ThirtyTwoEqualBuildsHaveNoWinner) {
  for (std::uint64_t seed = 0; seed < 20; ++seed)
    EXPECT_FALSE(SimulatedRanking(std::vector(32, 1.0), disturbances[seed % 2], seed).ranking().winner)
        << seed;
}

TEST(Ranking, LosersLeaveEarlyAndTheBestIsNamed) {
  std::vector<double> factors;
  factors.reserve(32);
  for (int i = 0; i < 32; ++i) factors.push_back(1 + 0.03 * std::abs(i - 20));
  const SimulatedRanking race(factors, disturbances[2], 1);
  EXPECT_EQ(race.ranking().winner, BuildLabel{"20"});
  EXPECT_LT(race.measuring_s(), 32 * SimulatedRanking::time_for_each_build_s / 4);
}

TEST(Ranking, ACrowdAroundTheMarginDoesNotUseUpTheTime) {
  std::vector<double> factors;
  factors.reserve(32);
  for (int i = 0; i < 32; ++i) factors.push_back(1 + 0.001 * i);
  const SimulatedRanking crowd(factors, disturbances[0], 1);
  EXPECT_LE(crowd.factor_of(crowd.ranking().builds.front().build), 1.01);
  EXPECT_LT(crowd.measuring_s(), 32 * SimulatedRanking::time_for_each_build_s / 4);

  // Only the leader and one rival at the very margin are left in the rounds.
  std::ranges::fill(factors, 2);
  factors[0] = 1;
  factors[1] = 1.01;
  EXPECT_LT(SimulatedRanking(factors, disturbances[0], 1).measuring_s(),
            32 * SimulatedRanking::time_for_each_build_s / 4);
}

TEST(Ranking, BuildsWithinTheMarginTie) {
  const Ranking ranking = SimulatedRanking({1.2, 1, 1.001, 1.1}, disturbances[0], 1).ranking();
  EXPECT_THAT(ranks_of(ranking), ElementsAre("0:4", "1:1", "2:1", "3:3"));
  EXPECT_FALSE(ranking.winner);
}

TEST(Ranking, ALeaderMustWinTheRematchToo) {
  Dataset data;
  add_steady_stage(data, race_stage, StageKind::race, {{"a", 3}, {"b", 1}, {"c", 2}});
  EXPECT_FALSE(rank_builds(data).winner);
  EXPECT_THAT(finalists_of(data), ElementsAre(BuildLabel{"b"}, BuildLabel{"c"}));
  for (const auto& [rivals_time_s, wins] : {std::pair(2.0, true), {1.0, false}, {0.5, false}}) {
    Dataset again = data;
    add_steady_stage(again, rematch_stage, StageKind::rematch, {{"b", 1}, {"c", rivals_time_s}});
    EXPECT_EQ(rank_builds(again).winner.has_value(), wins) << rivals_time_s;
  }
}

TEST(Ranking, ABuildThatIsWrongInOneRowIsNotRankedHoweverFastItIsInAnother) {
  Dataset data;
  add_steady_stage(data, race_stage, StageKind::race, {{"a", 3}, {"b", 1}, {"c", 2}});
  data.measurements.push_back(
      {.benchmark = "other", .build = {"b"}, .outcome = Outcome::wrong, .verified = false});
  EXPECT_THAT(ranks_of(rank_builds(data)), ElementsAre("a:2", "b:0", "c:1"));
}

TEST(Ranking, MoreComparisonsTakeMoreRoundsToDecide) {
  const std::vector before(fewest_deciding_rounds, 1.0);
  const std::vector after(fewest_deciding_rounds, 2.0);
  EXPECT_EQ(judge_paired(before, after, {}, 1).verdict, Verdict::slower);
  EXPECT_EQ(judge_paired(before, after, {}, 31).verdict, Verdict::unsure);
  // Below that, even 31 coins come up all heads more often than once in 200 tries.
  EXPECT_GT(std::exp2(fewest_rounds_for(31)), 31 * 200);
}

TEST(NamedBuilds, PartsOfOneNameCombineAndRangesMultiply) {
  std::vector<std::string> builds;
  for (const BuildSpec& build :
       parse_named_builds({"base=", "t=flags:-DA=[4:8:4] -DB=x[1]", "t=flags:-DC=[u,v]"}))
    builds.push_back(build.label.text + " " + build.parts().front());
  EXPECT_THAT(builds, ElementsAre("base flags:", HasSubstr("t-4-u flags:-DA=4 '-DB=x[1]' -DC=u"),
                                  HasSubstr("t-4-v"), HasSubstr("t-8-u"), HasSubstr("t-8-v")));
}

TEST(NamedBuilds, MistakesAreRefusedAtOnce) {
  const auto refusal = [](const std::vector<std::string>& texts) {
    return message_thrown_by([&] { parse_named_builds(texts); });
  };
  EXPECT_THAT(refusal({"t=flags:-DA=[1:90000] -DB=[1:90000]"}),
              HasSubstr("8100000000 builds, and the limit is 64"));
  EXPECT_THAT(refusal({"flags:-DA=1"}), HasSubstr("does not start with a name"));
  EXPECT_THAT(refusal({"t=flags:-DA=[1,1]"}), HasSubstr("two builds would be named t-1"));
}

}  // namespace
}  // namespace ks::test
