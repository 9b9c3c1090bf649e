// One side of a comparison of ready programs: runs it, reads its rows, and holds it to its seal.
#pragma once

#include <map>
#include <set>

#include "engine/jobs/programs/frameworks.h"
#include "engine/jobs/runner_link.h"
#include "engine/plan/run_request.h"

namespace ks {

/// The program failed, hung, printed no results or changed its rows. The message reads on from its name.
class ProgramFault : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A row's benchmark and axes, and how many rows before it had the same.
using RowKey = std::pair<std::string, int>;

class ReadyProgram {
 public:
  /// `sealed` is the build as an earlier part of the run found it, or else has only its label.
  ReadyProgram(const BuildSpec& spec, Build sealed, const RunRequest& request, RunnerLink& link,
               const std::stop_token& stop);

  /// Runs it for all of its rows, which every later run must have too.
  const Dataset& survey(const std::stop_token& stop);
  /// Runs it for these rows at least, and returns their times. Both throw ProgramFault, or an Error if the
  /// program has changed.
  std::map<RowKey, double> time_rows(const std::set<RowKey>& rows, const std::stop_token& stop);

  const Build& build() const { return build_; }
  /// Of the survey, in its order.
  const std::vector<RowKey>& keys() const { return keys_; }
  const Measurement* find(const RowKey& key) const;

 private:
  protocol::Executed execute(std::vector<std::string> words, const std::stop_token& stop);
  std::pair<Dataset, std::vector<RowSelector>> run(const std::vector<std::string>& words,
                                                   const std::stop_token& stop);

  RunnerLink& link_;
  double timeout_s_;
  Build build_;
  std::vector<std::string> files_;
  std::unique_ptr<Framework> framework_;
  Dataset surveyed_;
  std::vector<RowKey> keys_;
  std::map<RowKey, std::size_t> positions_;
  std::vector<RowSelector> selectors_;
};

}  // namespace ks
