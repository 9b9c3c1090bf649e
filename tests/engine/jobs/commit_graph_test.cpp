#include "engine/jobs/stages/commit_graph.h"

#include <gmock/gmock.h>

#include <random>

namespace ks::test {
namespace {

/// A history with merges, in which one commit makes it slower and some do not compile.
struct RandomHistory {
  explicit RandomHistory(std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const std::size_t count = 2 + random() % 60;
    culprit = std::to_string(1 + random() % (count - 1));
    commits = {{"0"}};
    for (std::size_t i = 1; i < count; ++i) {
      git::Commit commit{std::to_string(i), {std::to_string(i - 1)}};
      if (i > 2 && random() % 8 == 0)
        commit.parents.insert(commit.parents.begin(), std::to_string(random() % (i - 1)));
      const bool matters = commit.id == culprit || random() % 3 == 0;
      commit.changed_files = {matters ? "lib/kernel.h" : "docs/notes.md"};
      if (seed % 2 == 1 && matters && i + 1 < count && random() % 4 == 0) broken.insert(commit.id);
      commits.push_back(commit);
    }
  }

  CommitVerdict verdict_of(const std::string& id) const {
    if (broken.contains(id)) return CommitVerdict::unknown;
    return std::stoi(id) >= std::stoi(culprit) ? CommitVerdict::bad : CommitVerdict::good;
  }

  std::vector<git::Commit> commits;
  std::string culprit;
  std::set<std::string> broken;
};

struct FinishedSearch {
  SearchState state;
  CommitVerdicts verdicts;
};

FinishedSearch search_to_end(const RandomHistory& history, const std::set<std::string>& inputs) {
  const CommitGraph graph(history.commits);
  FinishedSearch search{{}, {{"0", CommitVerdict::good}, {history.commits.back().id, CommitVerdict::bad}}};
  while (!(search.state = graph.search(search.verdicts, inputs, 3)).probes.empty()) {
    for (const std::string& id : search.state.probes) {
      if (!search.verdicts.emplace(id, history.verdict_of(id)).second)
        throw std::logic_error(id + " was probed twice");
    }
  }
  return search;
}

TEST(CommitGraph, TheCulpritIsAlwaysASuspectAndTheOnlyOneIfAllCommitsCompile) {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const RandomHistory history(seed);
    const SearchState state = search_to_end(history, {"lib/kernel.h"}).state;
    EXPECT_THAT(state.suspects, testing::Contains(history.culprit)) << seed;
    EXPECT_EQ(history.verdict_of(state.base), CommitVerdict::good) << seed;
    if (history.broken.empty()) {
      EXPECT_EQ(state.suspects.size(), 1U) << seed;
    }
  }
}

TEST(CommitGraph, SpareProbesGoToTheParentsOfTheLastSuspects) {
  std::vector<git::Commit> commits{{"0"}};
  for (int i = 1; i <= 6; ++i) {
    commits.push_back({std::to_string(i), {std::to_string(i - 1)}});
    commits.back().changed_files = {i % 2 == 0 ? "kernel.h" : "notes.md"};
  }
  const CommitGraph graph(commits);
  const CommitVerdicts ends{{"0", CommitVerdict::good}, {"6", CommitVerdict::bad}};
  const SearchState all = graph.search(ends, {"kernel.h"}, 2);
  EXPECT_THAT(graph.probes_with_parents(all, ends, 9), testing::ElementsAre("2", "4", "1", "3", "5"));
  EXPECT_THAT(graph.probes_with_parents(all, ends, 3), testing::ElementsAre("2", "4", "1"));
  EXPECT_EQ(graph.probes_with_parents(all, ends, 0), all.probes);
  const SearchState some = graph.search(ends, {"kernel.h"}, 1);
  EXPECT_EQ(graph.probes_with_parents(some, ends, 9), some.probes);
}

TEST(CommitGraph, ACulpritThatTouchesNoKnownInputIsStillFound) {
  for (std::uint64_t seed = 0; seed < 200; seed += 2) {
    const RandomHistory history(seed);
    EXPECT_THAT(search_to_end(history, {"other.h"}).state.suspects, testing::ElementsAre(history.culprit))
        << seed;
  }
}

TEST(CommitGraph, CommitsThatTouchNoInputAreNotMeasuredButForTheParent) {
  RandomHistory history(0);
  history.commits = {{"0"}};
  history.culprit = "70";
  for (int i = 1; i < 100; ++i)
    history.commits.push_back(
        {std::to_string(i), {std::to_string(i - 1)}, "", {i == 20 || i == 70 ? "kernel.h" : "README"}});
  const FinishedSearch search = search_to_end(history, {"kernel.h"});
  EXPECT_THAT(search.verdicts, testing::ElementsAre(testing::Key("0"), testing::Key("20"), testing::Key("69"),
                                                    testing::Key("70"), testing::Key("99")));
  EXPECT_EQ(search.state.base, "69");
}

}  // namespace
}  // namespace ks::test
