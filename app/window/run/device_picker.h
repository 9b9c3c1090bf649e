// Chooses the device to measure on, from a list that a runner gives in the background.
#pragma once

#include <QWidget>
#include <string>
#include <vector>

#include "app/window/common/slow_task.h"
#include "engine/jobs/inquiries.h"
#include "engine/plan/run_request.h"

class QComboBox;
class QLabel;

namespace ks {

class DevicePicker : public QWidget {
  Q_OBJECT

 public:
  /// Starts looking on this machine.
  explicit DevicePicker(QWidget* parent = nullptr);

  /// Starts a runner behind `via`, or on this machine if it is empty.
  void look(const std::string& via);
  /// Drops the list, which no longer describes where the run would go. The run then picks for itself.
  void forget(const QString& why);

  bool is_looking() const { return task_.is_busy(); }
  bool is_host() const;
  /// Sets the back end and the devices.
  void fill(RunRequest& request) const;
  /// The words of the choice. Empty for the first.
  std::string chosen() const;
  /// Takes effect once the list has that choice, if ever.
  void choose(const std::string& words);

 signals:
  void changed();
  void look_requested();

 private:
  struct Choice {
    std::optional<BackendKind> backend;
    std::vector<int> devices;
  };

  void show_devices(const std::vector<protocol::DeviceEntry>& devices);
  void add_choice(const QString& label, Choice choice);
  void set_note(const QString& note);

  QComboBox* box_;
  QLabel* note_;
  std::vector<Choice> choices_;
  /// Asked for, and not in the list yet.
  std::string awaited_;
  SlowTask task_;
};

}  // namespace ks
