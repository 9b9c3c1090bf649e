// Save and Save As, which write a snapshot off the GUI thread.
#pragma once

#include <QObject>
#include <filesystem>
#include <functional>

#include "app/window/common/slow_task.h"
#include "app/window/files/session.h"

namespace ks {

class Saver : public QObject {
  Q_OBJECT

 public:
  Saver(Session& session, QWidget& window);

  /// `then` runs only once the file is safe.
  void save(const std::function<void()>& then = {});
  void save_as(const std::function<void()>& then = {});

  SlowTask& task() { return task_; }

 signals:
  /// The last moment to put something into the document's settings.
  void about_to_save();
  void saved(const std::filesystem::path& file);

 private:
  void save_to(const std::filesystem::path& file, const std::function<void()>& then);

  Session& session_;
  QWidget& window_;
  SlowTask task_;
};

/// A file name, without extension, for what is made from the session's data.
QString suggested_file_name(const Session& session);

}  // namespace ks
