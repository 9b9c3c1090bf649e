// Takes the current view, the results table or a whole report to a file or the clipboard.
#pragma once

#include <QObject>
#include <functional>

#include "app/window/common/slow_task.h"
#include "app/window/files/session.h"
#include "widgets/export/export.h"

namespace ks {

class Workspace;

class Exporter : public QObject {
  Q_OBJECT

 public:
  Exporter(Session& session, Workspace& workspace);

  void choose_and_export_view();
  void copy_view(ExportFormat format, const ExportOptions& options = {});
  void copy_command(ExportFormat format, const ExportOptions& options = {});
  void choose_and_export_results();
  void choose_and_write_report();

  SlowTask& task() { return task_; }

 signals:
  void written(const std::filesystem::path& file);
  void copied(const QString& what);
  void failed(const QString& message);

 private:
  void export_view(View& view, const std::filesystem::path& file, const ExportOptions& options);
  void export_trace(const std::filesystem::path& file);
  /// Refuses while another file is being written, which would otherwise be dropped without a word.
  void write_in_background(const std::filesystem::path& file, std::function<void(const TaskContext&)> write);
  /// For work that paints, which Qt's widgets can do only on the GUI thread.
  void attempt(const std::function<void()>& work);

  Session& session_;
  Workspace& workspace_;
  SlowTask task_;
};

}  // namespace ks
