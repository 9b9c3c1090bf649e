// The bottom line: what just happened, what is open, and how far a run has come.
#pragma once

#include <QStatusBar>
#include <filesystem>

#include "app/window/files/session.h"
#include "app/window/run/run_monitor.h"

namespace ks {

class ElidedLabel;

class StatusBar : public QStatusBar {
  Q_OBJECT

 public:
  StatusBar(Session& session, RunMonitor& monitor);

  void say_copied(const QString& what);
  void say_written(const std::filesystem::path& file);

 private:
  void say(const QString& message);
  void summarise();

  Session& session_;
  RunMonitor& monitor_;
  ElidedLabel* summary_;
};

}  // namespace ks
