#include "app/window/files/session.h"

#include <utility>

#include "app/window/common/path_text.h"

namespace ks {
namespace {

/// Saving a time window of a file, or a comparison, over that file would lose the rest of it.
bool is_whole_store_file(const Dataset& data, const Source& source) {
  return data.format == "kscope" && source.is_one_whole_file() &&
         source.files.front().extension() == ".kscope";
}

}  // namespace

Session::Session(QObject* parent) : QObject(parent) {
  connect(&document_, &Document::appended, this, [this] {
    ++revision_;
    emit changed();
  });
  connect(&document_, &Document::live_changed, this, &Session::changed);
}

void Session::open(Dataset data, Source source) {
  discard_scratch();
  title_ = source.title();
  saved_file_ = is_whole_store_file(data, source) ? source.files.front() : "";
  source_ = std::move(source);
  replace_data(std::move(data));
}

void Session::open_run(Dataset data, const QString& title, ScratchRun scratch) {
  discard_scratch();
  scratch_ = std::move(scratch);
  title_ = title;
  saved_file_.clear();
  source_ = {};
  replace_data(std::move(data));
}

void Session::close() {
  open({}, {});
}

void Session::extend(Dataset combined, const QString& added_title) {
  title_ += " + " + added_title;
  saved_file_.clear();
  source_ = {};
  replace_data(std::move(combined));
}

void Session::describe_device(const DeviceChoice& choice) {
  Dataset described = data();
  ks::describe_device(described, choice);
  described.views = document_.all_settings();
  source_.options.devices.push_back(choice);
  replace_data(std::move(described));
}

void Session::continue_in(ScratchRun scratch) {
  if (!has_unsaved_results()) revision_on_disk_ = revision_;
  discard_scratch();
  scratch_ = std::move(scratch);
  source_ = {};
  emit changed();
}

void Session::mark_saved(const std::filesystem::path& file, std::uint64_t saved_revision) {
  if (saved_revision != revision_ || document_.is_live()) return;
  discard_scratch();
  title_ = path_text(file.filename());
  saved_file_ = file;
  source_ = {.files = {file}};
  emit changed();
}

void Session::discard_scratch() {
  if (scratch_) scratch_->discard();
  scratch_.reset();
}

void Session::replace_data(Dataset data) {
  ++revision_;
  document_.reset(std::move(data));
  emit changed();
}

}  // namespace ks
