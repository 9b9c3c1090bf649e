// The real window at 1920×1080, with settings and state of its own.
#pragma once

#include <QApplication>
#include <QSettings>
#include <memory>

#include "app/window/common/path_text.h"
#include "app/window/main_window.h"
#include "app/window/run_window.h"
#include "engine/base/files.h"

namespace ks::bench {

class ShownWindow {
 public:
  ShownWindow() {
    qputenv("XDG_STATE_HOME", home_.path().c_str());
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path_text(home_.path()));
    prepare_application();
    window_ = std::make_unique<MainWindow>();
    window_->resize(1920, 1080);
    window_->show();
    QApplication::processEvents();
  }

  MainWindow& window() { return *window_; }

 private:
  TemporaryFolder home_;
  std::unique_ptr<MainWindow> window_;
};

}  // namespace ks::bench
