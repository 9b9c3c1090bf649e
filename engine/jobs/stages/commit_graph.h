// The commits of a bisection, and which of them the verdicts so far leave in doubt.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/compile/git.h"

namespace ks {

enum class CommitVerdict : std::uint8_t {
  good,
  bad,
  /// It does not compile, or stays unsure.
  unknown,
};

/// By commit id.
using CommitVerdicts = std::map<std::string, CommitVerdict>;

struct SearchState {
  /// The commits to measure next. Empty once the search is over.
  std::vector<std::string> probes;
  /// One of these brought the slowdown, and the last has it.
  std::vector<std::string> suspects;
  /// What to confirm them against: the parent of a lone suspect, or else the latest good ancestor.
  std::string base;
};

class CommitGraph {
 public:
  /// The good commit first, then those that only the bad one has, parents before their children.
  explicit CommitGraph(std::vector<git::Commit> commits);

  const std::vector<git::Commit>& commits() const { return commits_; }
  /// Null for a commit outside the range.
  const git::Commit* find(const std::string& id) const;

  /// The verdicts must have the two ends. Commits that change none of the `inputs` are passed over, unless
  /// that leaves none. With no inputs known, all count.
  SearchState search(const CommitVerdicts& verdicts, const std::set<std::string>& inputs,
                     std::size_t most_probes) const;
  /// The search's probes and, if they settle every suspect, as many of the suspects' parents as make `most`
  /// in all. The culprit's parent would otherwise take one more step.
  std::vector<std::string> probes_with_parents(const SearchState& state, const CommitVerdicts& verdicts,
                                               std::size_t most) const;
  /// All commits after the good one that could matter.
  std::vector<std::string> touching(const std::set<std::string>& inputs) const;

 private:
  /// By position. Each commit counts as its own ancestor.
  std::vector<bool> ancestors_of(const std::vector<std::size_t>& heads) const;

  std::vector<git::Commit> commits_;
  std::map<std::string, std::size_t> positions_;
};

}  // namespace ks
