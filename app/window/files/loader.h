// Every way of opening data. Each reads off the GUI thread, and the latest request wins.
#pragma once

#include <QObject>
#include <filesystem>
#include <vector>

#include "app/window/common/slow_task.h"
#include "app/window/files/loss_guard.h"
#include "app/window/files/session.h"

class QMimeData;

namespace ks {

class Loader : public QObject {
  Q_OBJECT

 public:
  Loader(Session& session, LossGuard& guard, QWidget& window);

  void open(const Source& source);
  /// Files copied or dragged from a file manager, or else text.
  void open_content(const QMimeData* content);
  /// Overlays files on the open data.
  void add(const std::vector<std::filesystem::path>& files);
  void reload(const LoadOptions& options);

  void choose_and_open();
  void choose_and_open_folder();
  void choose_and_add();
  void choose_and_compare();

  SlowTask& task() { return task_; }

 signals:
  /// `is_new` is false after a reload or an addition, which keep the view and the filter.
  void opened(bool is_new);
  void failed(const QString& message);

 private:
  void read(const Source& source, bool is_new);

  Session& session_;
  LossGuard& guard_;
  QWidget& window_;
  SlowTask task_;
};

std::vector<std::filesystem::path> local_files_in(const QMimeData& content);

}  // namespace ks
