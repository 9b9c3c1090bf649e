#include "app/window/files/loader.h"

#include <QMimeData>
#include <QUrl>
#include <algorithm>
#include <utility>

#include "app/window/common/dialogs.h"
#include "app/window/common/path_text.h"
#include "app/window/files/compare_dialog.h"
#include "app/window/files/table_dialog.h"
#include "engine/analysis/timeline/sketch.h"
#include "engine/base/text.h"
#include "engine/store/store.h"

namespace ks {

Loader::Loader(Session& session, LossGuard& guard, QWidget& window)
    : session_(session), guard_(guard), window_(window) {
  connect(&task_, &SlowTask::failed, this, &Loader::failed);
  // A run that starts while a file loads is the later request.
  connect(&session.document(), &Document::live_changed, &task_, &SlowTask::cancel);
}

void Loader::open(const Source& source) {
  guard_.confirm([this, source] { read(source, true); });
}

std::optional<Source> Loader::source_in(const QMimeData* content) {
  if (auto files = content ? local_files_in(*content) : Source().files; !files.empty())
    return Source{.files = std::move(files)};
  auto text = std::make_shared<const std::string>(content ? content->text().toStdString() : "");
  if (!trim(*text).empty()) return Source{.text = std::move(text)};
  emit failed("There is nothing to paste. Copy a table, a benchmark's output or a file first.");
  return std::nullopt;
}

void Loader::open_content(const QMimeData* content) {
  if (const auto source = source_in(content)) open(*source);
}

void Loader::add_content(const QMimeData* content) {
  if (const auto source = source_in(content)) add(*source);
}

void Loader::add(const Source& added) {
  if (session_.data().empty() || session_.document().is_live()) {
    open(added);
    return;
  }
  // Read as one collection, ranks' devices stay apart and their clocks are aligned.
  if (Source all = session_.source(); all.can_be_read_again() && all.cmp_files.empty()) {
    all.files.insert(all.files.end(), added.files.begin(), added.files.end());
    if (added.text) all.added_texts.push_back(added.text);
    read(all, false);
    return;
  }
  task_.start(
      "Adding " + added.title(),
      [data = session_.document().snapshot(), added](const TaskContext& context) {
        Dataset combined = *data;
        combined.append(read_source(added, context));
        // It is no longer one run that could be continued.
        combined.run_request.clear();
        return combined;
      },
      [this, added](Dataset combined) {
        combined.views = session_.document().all_settings();
        session_.extend(std::move(combined), added.title());
        emit opened(false);
      });
}

void Loader::reload(const LoadOptions& options) {
  Source source = session_.source();
  if (!source.can_be_read_again()) return;
  source.options = options;
  read(source, false, false);
}

void Loader::read(const Source& source, bool is_new, bool may_ask) {
  task_.start(
      "Reading " + source.title(),
      [this, source, is_new](const TaskContext& context) {
        if (is_new && source.is_one_whole_file()) look_for_sketch(source.files.front(), context.stop);
        return read_with_tables(source, context);
      },
      [this, source, is_new, may_ask](SourceReading reading) {
        const bool has_failed = !reading.error.empty();
        const auto needs_user = [&](const TablePreview& table) {
          return table.is_ambiguous && (table.is_read || has_failed);
        };
        const bool asks = may_ask && source.can_be_read_again() && source.options.columns.empty() &&
                          source.options.sides.empty() && std::ranges::any_of(reading.tables, needs_user);
        if (has_failed) {
          emit failed(QString::fromStdString(reading.error));
        } else {
          if (!is_new) reading.data.views = session_.document().all_settings();
          session_.open(std::move(reading.data), source);
          emit opened(is_new);
        }
        if (asks) ask_about_tables(source, is_new);
      });
}

void Loader::ask_about_tables(const Source& source, bool is_new) {
  preview_tables(window_, source, [this, is_new](const Source& chosen) { read(chosen, is_new, false); });
}

void Loader::choose_columns() {
  if (session_.source().can_be_read_again()) ask_about_tables(session_.source(), true);
}

void Loader::look_for_sketch(const std::filesystem::path& file, const std::stop_token& stop) {
  const auto sketch = restore_sketch(find_sketch(file, stop));
  if (!sketch) return;
  const auto announce = [this, sketch, stop] {
    if (task_.is_busy() && !stop.stop_requested()) emit sketched(sketch);
  };
  QMetaObject::invokeMethod(this, announce, Qt::QueuedConnection);
}

void Loader::choose_and_open() {
  choose_files(window_, "Open", [this](const auto& files) { open({.files = files}); });
}

void Loader::choose_and_open_folder() {
  choose_folder(window_, "Open Folder", [this](const auto& folder) { open({.files = {folder}}); });
}

void Loader::choose_and_add() {
  choose_files(window_, "Add Files", [this](const auto& files) { add({.files = files}); });
}

void Loader::choose_and_compare() {
  const Source& current = session_.source();
  const bool is_one_file = current.is_plain_collection() && current.files.size() == 1;
  choose_sides(window_, is_one_file ? current.files.front() : "",
               [this](const auto& ref, const auto& cmp) { open({.files = {ref}, .cmp_files = {cmp}}); });
}

std::vector<std::filesystem::path> local_files_in(const QMimeData& content) {
  std::vector<std::filesystem::path> files;
  for (const QUrl& url : content.urls()) {
    if (url.isLocalFile()) files.push_back(to_path(url.toLocalFile()));
  }
  return files;
}

}  // namespace ks
