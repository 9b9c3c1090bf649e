// Offers the runs that a killed window left behind, one after another.
#pragma once

#include <QObject>
#include <filesystem>

#include "app/window/common/notice_area.h"
#include "app/window/common/slow_task.h"
#include "app/window/files/loss_guard.h"
#include "app/window/files/session.h"

namespace ks {

class Recovery : public QObject {
  Q_OBJECT

 public:
  Recovery(Session& session, LossGuard& guard, SlowTask& loading, NoticeArea& notices);

  void offer();

 signals:
  void recovered();

 private:
  void recover(const std::filesystem::path& folder);
  void discard(const std::filesystem::path& folder);

  Session& session_;
  LossGuard& guard_;
  SlowTask& loading_;
  NoticeArea& notices_;
};

}  // namespace ks
