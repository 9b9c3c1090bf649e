// What the window tells the user about a run, and what it offers to do next.
#pragma once

#include <QObject>

#include "app/window/common/notice_area.h"
#include "app/window/run/run_launcher.h"

namespace ks {

class RunNotices : public QObject {
  Q_OBJECT

 public:
  RunNotices(Session& session, RunMonitor& monitor, RunLauncher& launcher, NoticeArea& notices);

 signals:
  void log_requested();

 private:
  void clear();
  void say_identical(std::size_t count);
  void say_ending(const RunEnding& ending);
  void offer_resume();

  Session& session_;
  RunMonitor& monitor_;
  RunLauncher& launcher_;
  NoticeArea& notices_;
  bool has_said_identical_ = false;
};

}  // namespace ks
