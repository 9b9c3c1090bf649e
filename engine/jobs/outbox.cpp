#include "engine/jobs/outbox.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/timeline/sketch.h"
#include "engine/base/shell_words.h"

namespace ks {

void Outbox::open(const std::filesystem::path& path, StoreWriter::Mode mode,
                  std::size_t measurements_in_file) {
  const std::scoped_lock lock(file_mutex_);
  path_ = path;
  measurement_count_ = measurements_in_file;
  is_committed_to_file_ = mode == StoreWriter::Mode::extend;
  writer_.emplace(path, mode);
}

std::vector<MeasurementId> Outbox::publish(Dataset batch) {
  const std::scoped_lock lock(file_mutex_);
  // From its plan on, the path holds this run, or a later `compare` would judge an older one in its place.
  if (!is_committed_to_file_ && (batch.pending || !batch.empty())) {
    keep_earlier_file(batch.run_request);
    is_committed_to_file_ = true;
  }
  auto ids = assign_ids(batch, measurement_count_);
  measurement_count_ += batch.measurements.size() - batch.replacements.size();
  if (remembered_) remembered_->append(batch);
  held_.push_back(std::move(batch));
  if (!is_committed_to_file_) return ids;
  for (Dataset& held : std::exchange(held_, {})) {
    if (writer_) writer_->append(held);
    const std::scoped_lock update_lock(update_mutex_);
    update_.batches.push_back(std::move(held));
  }
  return ids;
}

void Outbox::report_no_counters(std::string_view reason) {
  notice(fmt::format(
      "No hardware counters, so no measured bandwidth: {}. `--counters off` leaves them alone.", reason));
  publish({.provenance = {{counter_fact, fmt::format("{}{}", no_counters, reason)}}});
}

void Outbox::remember(Dataset earlier) {
  const std::scoped_lock lock(file_mutex_);
  remembered_ = std::move(earlier);
}

Dataset Outbox::recall() {
  const std::scoped_lock lock(file_mutex_);
  return remembered_.value_or(Dataset());
}

std::vector<Build> Outbox::builds_of_last_stage() {
  const std::scoped_lock lock(file_mutex_);
  std::vector<Build> builds;
  if (!remembered_ || remembered_->stages.empty()) return builds;
  for (const BuildLabel& label : remembered_->stages.rbegin()->second.builds) {
    if (const Build* build = remembered_->find_build(label)) builds.push_back(*build);
  }
  return builds;
}

void Outbox::choose_baseline(BuildLabel build) {
  const std::scoped_lock lock(update_mutex_);
  chosen_baseline_ = std::move(build);
}

std::optional<BuildLabel> Outbox::take_chosen_baseline() {
  const std::scoped_lock lock(update_mutex_);
  return std::exchange(chosen_baseline_, {});
}

void Outbox::keep_earlier_file(const std::string& run_request) {
  const auto kept = keep_backup(path_);
  if (!kept) return;
  std::string text = fmt::format("The earlier {} is kept as {}.", path_.string(), kept->path.string());
  if (!run_request.empty() && kept->run_request == run_request) {
    text += fmt::format(" It is of the same request, so this would measure only what it lacks: {}",
                        join_shell_words({"kernelscope", "run", "--resume", kept->path}));
  }
  notice(std::move(text));
}

void Outbox::notice(std::string text) {
  constexpr std::size_t most_notices = 200;
  const std::scoped_lock lock(update_mutex_);
  if (noticed_.size() > most_notices || std::ranges::find(noticed_, text) != noticed_.end()) return;
  noticed_.push_back(text);
  update_.notices.push_back(noticed_.size() > most_notices ? "Further notices are not shown."
                                                           : std::move(text));
}

void Outbox::set_progress(RunProgress progress) {
  const std::scoped_lock lock(update_mutex_);
  update_.progress = std::move(progress);
}

void Outbox::add_identical_configurations(std::size_t count) {
  const std::scoped_lock lock(update_mutex_);
  update_.identical_configurations += count;
}

void Outbox::finish(std::optional<Error> error) {
  const std::scoped_lock file_lock(file_mutex_);
  try {
    if (is_committed_to_file_ && writer_) writer_->finish(sketch_for_saving);
  } catch (const Error& failure) {
    if (!error) error = failure;
  }
  writer_.reset();
  const std::scoped_lock lock(update_mutex_);
  update_.error = std::move(error);
  update_.is_finished = true;
}

RunUpdate Outbox::take() {
  const std::scoped_lock lock(update_mutex_);
  return {std::exchange(update_.batches, {}), update_.progress,    std::exchange(update_.notices, {}),
          update_.identical_configurations,   update_.is_finished, update_.error};
}

}  // namespace ks
