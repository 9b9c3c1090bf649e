// Asks before a run is cut short or unsaved results are lost.
#pragma once

#include <functional>

class QWidget;

namespace ks {

class RunMonitor;
class Saver;
class Session;

class LossGuard {
 public:
  LossGuard(Session& session, RunMonitor& monitor, Saver& saver, QWidget& window);

  bool has_something_to_lose() const;
  /// Calls `proceed` once no run is going and the user has saved or given up the results: at once if there
  /// is nothing to lose, and never if they cancel. Results stay until `proceed` replaces them.
  void confirm(const std::function<void()>& proceed);

 private:
  Session& session_;
  RunMonitor& monitor_;
  Saver& saver_;
  QWidget& window_;
};

}  // namespace ks
