// The form that describes a run, with the buttons that start and stop it.
#pragma once

#include <QWidget>
#include <optional>
#include <string>

#include "app/window/run/run_form.h"
#include "app/window/run/run_monitor.h"
#include "engine/plan/run_request.h"

class QPushButton;
class QScrollArea;

namespace ks {

class AxesEditor;
class DevicePicker;
class OptionsEditor;
class Section;
class SidesEditor;
class SweepSummary;
class WorkloadList;

class RunPanel : public QWidget {
  Q_OBJECT

 public:
  explicit RunPanel(RunMonitor& monitor, QWidget* parent = nullptr);

  /// Emits run_requested(), or failed() if the form describes no run.
  void run();
  /// The same, to be measured again at each save.
  void watch();
  /// The same, with just this workload ticked.
  void run_only(const std::string& workload);
  void show_comparison();
  RunForm form() const;
  void show_form(const RunForm& form);

 signals:
  void run_requested(const ks::RunRequest& request);
  void failed(const QString& message);
  void copied(const QString& what);

 private:
  QWidget* make_form();
  QWidget* make_footer();
  void connect_editors();
  /// Throws an Error that says what is wrong with the form.
  RunRequest request() const;
  std::optional<RunRequest> checked_request(bool is_watched = false);
  void update_axes();
  void update_summary();
  void update_buttons();

  RunMonitor& monitor_;
  DevicePicker* device_;
  WorkloadList* workloads_;
  AxesEditor* axes_;
  SidesEditor* sides_;
  OptionsEditor* options_;
  QScrollArea* scroller_ = nullptr;
  Section* workloads_section_ = nullptr;
  Section* sides_section_ = nullptr;
  Section* options_section_ = nullptr;
  SweepSummary* summary_ = nullptr;
  QPushButton* run_ = nullptr;
  QPushButton* stop_ = nullptr;
  QPushButton* watch_ = nullptr;
  QPushButton* a_a_ = nullptr;
};

}  // namespace ks
