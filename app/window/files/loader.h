// Every way of opening data. Each reads off the GUI thread, and the latest request wins.
#pragma once

#include <QObject>
#include <filesystem>
#include <vector>

#include "app/window/common/slow_task.h"
#include "app/window/files/loss_guard.h"
#include "app/window/files/session.h"
#include "engine/analysis/timeline/sketch.h"

class QMimeData;

namespace ks {

class Loader : public QObject {
  Q_OBJECT

 public:
  Loader(Session& session, LossGuard& guard, QWidget& window);

  void open(const Source& source);
  /// Files copied or dragged from a file manager, or else text.
  void open_content(const QMimeData* content);
  /// Overlays files or a text on the open data.
  void add(const Source& added);
  void add_content(const QMimeData* content);
  void reload(const LoadOptions& options);

  void choose_and_open();
  void choose_and_open_folder();
  void choose_and_add();
  void choose_and_compare();
  void choose_columns();

  SlowTask& task() { return task_; }

 signals:
  /// `is_new` is false after a reload or an addition, which keep the filter and the view settings.
  void opened(bool is_new);
  /// The file that is being read looks like this. It comes before the task ends, or not at all.
  void sketched(std::shared_ptr<const ks::TimelineSketch> sketch);
  void failed(const QString& message);

 private:
  /// Where a table is ambiguous, the user is asked, unless that is where the source comes from.
  void read(const Source& source, bool is_new, bool may_ask = true);
  void ask_about_tables(const Source& source, bool is_new);
  std::optional<Source> source_in(const QMimeData* content);
  /// On the task's thread.
  void look_for_sketch(const std::filesystem::path& file, const std::stop_token& stop);

  Session& session_;
  LossGuard& guard_;
  QWidget& window_;
  SlowTask task_;
};

std::vector<std::filesystem::path> local_files_in(const QMimeData& content);

}  // namespace ks
