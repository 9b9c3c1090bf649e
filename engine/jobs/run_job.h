// Work that produces results on an engine thread, while its owner collects them at its own pace.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/error.h"
#include "engine/jobs/record/record_scope.h"
#include "engine/model/dataset.h"
#include "engine/plan/run_request.h"

namespace ks {

struct RunProgress {
  std::size_t done = 0;
  std::size_t total = 0;  ///< In measurements. 0 where unknown, as when tracing a program.
  std::optional<double> seconds_left;
  std::string activity;  ///< Such as "Compiling select_if T=I8".
};

/// What happened since the last RunJob::take().
struct RunUpdate {
  /// For Dataset::append, in order. They are already in the file.
  std::vector<Dataset> batches;
  RunProgress progress;
  /// For the user to read at once, such as a compiler's message, or that both sides are identical.
  std::vector<std::string> notices;
  /// How many configurations so far have the same device code on both sides.
  std::size_t identical_configurations = 0;
  bool is_finished = false;
  /// Why the job ended early, unless it was stopped.
  std::optional<Error> error;
};

class RunJob {
 public:
  /// These return at once. A request that cannot be planned ends the job with an error, and leaves
  /// `output` as it was. Otherwise an earlier file is kept beside it.
  static RunJob measure(RunRequest request, std::filesystem::path output);
  /// Measures what an interrupted file lacks. The batches follow on from the file's content.
  static RunJob resume(std::filesystem::path file);
  /// Goes on with a watch, with this attempt as Ref.
  static RunJob resume_against(std::filesystem::path file, BuildLabel baseline);
  /// Measures the `unsure` comparisons of a file again for longer. The batches replace them.
  static RunJob refine(std::filesystem::path file);
  /// Traces an unmodified program.
  static RunJob record(std::vector<std::string> command, std::filesystem::path output,
                       RecordScope scope = RecordScope::device, CounterUse counters = CounterUse::automatic);

  RunJob(RunJob&&) noexcept;
  RunJob& operator=(RunJob&&) noexcept;
  /// Stops the job and waits for it.
  ~RunJob();

  /// Returns at once. Everything measured so far is kept.
  void stop();
  /// Makes this attempt the Ref of a watch, once the present one has its verdict.
  void choose_baseline(BuildLabel build);
  /// Never waits for a runner or the disk.
  RunUpdate take();

 private:
  struct State;
  explicit RunJob(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace ks
