// How far a run has come, how long is left and what it is doing; afterwards, how it ended.
#pragma once

#include <QWidget>

#include "app/window/run/run_monitor.h"

class QProgressBar;

namespace ks {

class ElidedLabel;

class ProgressDisplay : public QWidget {
  Q_OBJECT

 public:
  explicit ProgressDisplay(RunMonitor& monitor, QWidget* parent = nullptr);

 private:
  void show_progress();
  void show_ending(const RunEnding& ending);

  RunMonitor& monitor_;
  QProgressBar* bar_;
  ElidedLabel* count_;
  ElidedLabel* activity_;
};

/// "312 of 1,692 · 1 min 20 s left".
QString progress_text(const RunMonitor& monitor);

}  // namespace ks
