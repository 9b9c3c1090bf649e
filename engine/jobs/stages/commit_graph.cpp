#include "engine/jobs/stages/commit_graph.h"

#include <algorithm>
#include <filesystem>

namespace ks {
namespace {

/// A file of the same name elsewhere may come to hide an input, and a submodule changes as one path.
class InputNames {
 public:
  explicit InputNames(const std::set<std::string>& inputs) : inputs_(inputs) {
    for (const std::filesystem::path input : inputs) names_.insert(input.filename());
  }

  bool may_matter(const git::Commit& commit) const {
    return inputs_.empty() || commit.parents.size() != 1 ||
           std::ranges::any_of(commit.changed_files, [&](const std::string& file) {
             const auto below = inputs_.lower_bound(file + "/");
             return names_.contains(std::filesystem::path(file).filename()) ||
                    (below != inputs_.end() && below->starts_with(file + "/"));
           });
  }

 private:
  const std::set<std::string>& inputs_;
  std::set<std::string> names_;
};

std::vector<std::string> evenly_spaced(const std::vector<std::string>& items, std::size_t most) {
  if (items.size() <= most) return items;
  std::vector<std::string> chosen;
  for (std::size_t i = 1; i <= most; ++i) chosen.push_back(items[i * (items.size() + 1) / (most + 1) - 1]);
  return chosen;
}

}  // namespace

CommitGraph::CommitGraph(std::vector<git::Commit> commits) : commits_(std::move(commits)) {
  for (const git::Commit& commit : commits_) positions_.emplace(commit.id, positions_.size());
}

const git::Commit* CommitGraph::find(const std::string& id) const {
  const auto found = positions_.find(id);
  return found == positions_.end() ? nullptr : &commits_[found->second];
}

std::vector<bool> CommitGraph::ancestors_of(const std::vector<std::size_t>& heads) const {
  std::vector<bool> is_ancestor(commits_.size());
  for (const std::size_t head : heads) is_ancestor[head] = true;
  for (std::size_t i = commits_.size(); i-- > 0;) {
    if (!is_ancestor[i]) continue;
    for (const std::string& parent : commits_[i].parents) {
      if (const auto found = positions_.find(parent); found != positions_.end())
        is_ancestor[found->second] = true;
    }
  }
  return is_ancestor;
}

std::vector<std::string> CommitGraph::touching(const std::set<std::string>& inputs) const {
  const InputNames names(inputs);
  std::vector<std::string> ids;
  for (std::size_t i = 1; i < commits_.size(); ++i) {
    if (names.may_matter(commits_[i])) ids.push_back(commits_[i].id);
  }
  return ids;
}

std::vector<std::string> CommitGraph::probes_with_parents(const SearchState& state,
                                                          const CommitVerdicts& verdicts,
                                                          std::size_t most) const {
  std::vector<std::string> probes = state.probes;
  const auto is_covered = [&](const std::string& id) {
    return verdicts.contains(id) || std::ranges::count(probes, id) > 0;
  };
  if (!std::ranges::all_of(state.suspects, is_covered)) return probes;
  for (const std::string& suspect : state.suspects) {
    for (const std::string& parent : find(suspect)->parents) {
      if (probes.size() < most && find(parent) != nullptr && !is_covered(parent)) probes.push_back(parent);
    }
  }
  return probes;
}

SearchState CommitGraph::search(const CommitVerdicts& verdicts, const std::set<std::string>& inputs,
                                std::size_t most_probes) const {
  const auto is = [&](std::size_t position, CommitVerdict verdict) {
    const auto found = verdicts.find(commits_[position].id);
    return found != verdicts.end() && found->second == verdict;
  };
  std::vector<std::size_t> goods{0};
  for (std::size_t i = 1; i + 1 < commits_.size(); ++i) {
    if (is(i, CommitVerdict::good)) goods.push_back(i);
  }
  // A slowdown that a later good commit has mended is not the one that the bad end has.
  const std::vector<bool> is_cleared = ancestors_of(goods);
  std::size_t first_bad = 1;
  while (first_bad + 1 < commits_.size() && (is_cleared[first_bad] || !is(first_bad, CommitVerdict::bad)))
    ++first_bad;
  const std::vector<bool> is_before = ancestors_of({first_bad});
  const git::Commit& bad = commits_[first_bad];

  const InputNames names(inputs);
  SearchState state{.base = commits_.front().id};
  std::vector<std::string> in_doubt;
  for (std::size_t i = 1; i <= first_bad; ++i) {
    if (is_before[i] && is(i, CommitVerdict::good)) state.base = commits_[i].id;
    if (!is_before[i] || is_cleared[i]) continue;
    in_doubt.push_back(commits_[i].id);
    if (names.may_matter(commits_[i])) state.suspects.push_back(commits_[i].id);
  }
  if (state.suspects.empty()) state.suspects = in_doubt;
  if (state.suspects.back() != bad.id) state.suspects.push_back(bad.id);

  const auto is_open = [&](const std::string& id) {
    return !verdicts.contains(id) && std::ranges::count(in_doubt, id) > 0;
  };
  std::vector<std::string> open;
  std::ranges::copy_if(state.suspects, std::back_inserter(open),
                       [&](const std::string& id) { return !verdicts.contains(id); });
  state.probes = evenly_spaced(open, most_probes);
  if (!open.empty()) return state;
  // That a passed-over parent is as fast as its own parent is only an inference, until it has been measured.
  const auto& parents = find(state.suspects.front())->parents;
  std::ranges::copy_if(parents, std::back_inserter(state.probes), is_open);
  if (parents.empty() || !state.probes.empty()) return state;
  for (const std::string& parent : parents) {
    if (std::ranges::count(in_doubt, parent) > 0) state.suspects.insert(state.suspects.begin(), parent);
  }
  const auto usable = std::ranges::find_if(parents, [&](const std::string& id) {
    return !verdicts.contains(id) || verdicts.at(id) == CommitVerdict::good;
  });
  if (state.suspects.size() == 1 && usable != parents.end()) state.base = *usable;
  return state;
}

}  // namespace ks
