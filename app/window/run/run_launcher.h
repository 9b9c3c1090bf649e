// Starts every kind of job. Each writes to the state folder, so an opened file changes only on Save.
#pragma once

#include <QObject>
#include <functional>

#include "app/window/common/slow_task.h"
#include "app/window/files/loss_guard.h"
#include "app/window/files/session.h"
#include "app/window/run/run_monitor.h"

namespace ks {

class RunLauncher : public QObject {
  Q_OBJECT

 public:
  /// `loading` is the task that opens files, so that opening one cancels the preparation of a job.
  RunLauncher(Session& session, RunMonitor& monitor, LossGuard& guard, SlowTask& loading, QWidget& window);

  void measure(const RunRequest& request);
  /// Starts the last comparison again without its identical configurations, in place of its results.
  void measure_only_changed();
  /// What the latest sweep was asked to measure.
  const RunRequest& request() const { return request_; }
  /// Whether it came from the run panel, and not from a file.
  bool is_from_panel() const { return is_from_panel_; }
  void choose_and_record();
  /// Puts the runner behind this prefix, and then starts the last run again.
  void install_runner_and_measure(const std::string& via);

  /// A file can name any source and any command, so these two first show what would run, and ask.
  void resume();
  void refine();

 signals:
  /// A new document has begun, which is best watched in this view.
  void launched(const QString& view_name);
  void failed(const QString& message);

 private:
  using MakeJob = std::function<RunJob(const std::filesystem::path& file)>;

  void launch(const QString& title, const QString& view_name, const MakeJob& make_job);
  void launch_measuring(const RunRequest& request);
  void review(const QString& purpose, const QString& verb, const MakeJob& make_job);
  void continue_run(const MakeJob& make_job);
  /// Reports an Error through failed().
  void attempt(const std::function<void()>& work);

  Session& session_;
  RunMonitor& monitor_;
  LossGuard& guard_;
  SlowTask& loading_;
  QWidget& window_;
  RunRequest request_;
  bool is_from_panel_ = false;
};

}  // namespace ks
