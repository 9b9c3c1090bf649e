// Carries a job's results to its file and then to its owner. Safe to use from several threads.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>

#include "engine/jobs/run_job.h"
#include "engine/store/store.h"

namespace ks {

class Outbox {
 public:
  /// Throws at once if the file cannot be written.
  void open(const std::filesystem::path& path, StoreWriter::Mode mode, std::size_t measurements_in_file = 0);
  /// The owner sees a batch only once it is in the file. Returns the ids that its measurements have there.
  std::vector<MeasurementId> publish(Dataset batch);
  /// One line for the user, and a fact in the file.
  void report_no_counters(std::string_view reason);
  /// From now on, recall() gives this with every batch appended.
  void remember(Dataset earlier);
  Dataset recall();
  /// Cheap enough to ask often.
  std::vector<Build> builds_of_last_stage();
  /// Each different text is passed on once.
  void notice(std::string text);
  /// The one message that goes from the owner to the job.
  void choose_baseline(BuildLabel build);
  std::optional<BuildLabel> take_chosen_baseline();
  void set_progress(RunProgress progress);
  void add_identical_configurations(std::size_t count);
  /// Completes the file. An earlier file at the path stays if the job got as far as neither a plan nor a
  /// result.
  void finish(std::optional<Error> error);

  RunUpdate take();

 private:
  void keep_earlier_file(const std::string& run_request);

  std::mutex file_mutex_;
  std::filesystem::path path_;
  std::optional<StoreWriter> writer_;
  bool is_committed_to_file_ = false;
  std::size_t measurement_count_ = 0;
  std::vector<Dataset> held_;
  std::optional<Dataset> remembered_;

  std::mutex update_mutex_;
  RunUpdate update_;
  std::vector<std::string> noticed_;
  std::optional<BuildLabel> chosen_baseline_;
};

}  // namespace ks
