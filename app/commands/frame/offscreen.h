// Lets a command draw with Qt on a machine that has no display.
#pragma once

#include <memory>

class QApplication;

namespace ks {

/// Make one before any widget, and keep it until the last is gone.
class OffscreenApplication {
 public:
  OffscreenApplication();
  OffscreenApplication(const OffscreenApplication&) = delete;
  OffscreenApplication& operator=(const OffscreenApplication&) = delete;
  ~OffscreenApplication();

 private:
  int argument_count_ = 1;
  std::unique_ptr<QApplication> application_;
};

}  // namespace ks
