#include "engine/jobs/outbox.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {

void Outbox::open(const std::filesystem::path& path, StoreWriter::Mode mode) {
  const std::scoped_lock lock(file_mutex_);
  path_ = path;
  std::error_code absent;
  const auto size = std::filesystem::file_size(path, absent);
  is_committed_to_file_ = mode == StoreWriter::Mode::extend;
  would_replace_file_ = !is_committed_to_file_ && !absent && size > 0;
  writer_.emplace(path, mode);
}

void Outbox::publish(Dataset batch) {
  const std::scoped_lock lock(file_mutex_);
  const bool has_times =
      !batch.dispatches.empty() ||
      std::ranges::any_of(batch.measurements, [](const auto& m) { return m.time_s.has_value(); });
  has_results_ = has_results_ || !batch.empty();
  is_committed_to_file_ = is_committed_to_file_ || has_times || (has_results_ && !would_replace_file_);
  held_.push_back(std::move(batch));
  if (is_committed_to_file_) pass_on_held_batches();
}

void Outbox::pass_on_held_batches() {
  for (Dataset& batch : std::exchange(held_, {})) {
    if (writer_) writer_->append(batch);
    const std::scoped_lock lock(update_mutex_);
    update_.batches.push_back(std::move(batch));
  }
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
    if (is_committed_to_file_ && writer_) writer_->finish();
  } catch (const Error& failure) {
    if (!error) error = failure;
  }
  writer_.reset();
  if (!is_committed_to_file_ && has_results_) {
    pass_on_held_batches();
    notice(fmt::format("Nothing could be measured, so {} is left as it was.", path_.string()));
  }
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
