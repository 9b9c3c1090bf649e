#include "app/window/run/run_panel.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>
#include <QVBoxLayout>
#include <utility>

#include "app/window/common/controls.h"
#include "app/window/common/section.h"
#include "app/window/run/axes_editor.h"
#include "app/window/run/device_picker.h"
#include "app/window/run/options_editor.h"
#include "app/window/run/progress_display.h"
#include "app/window/run/sides_editor.h"
#include "app/window/run/sweep_summary.h"
#include "app/window/run/workload_list.h"
#include "engine/plan/plan.h"
#include "widgets/controls/qt_text.h"

namespace ks {

RunPanel::RunPanel(RunMonitor& monitor, QWidget* parent)
    : QWidget(parent),
      monitor_(monitor),
      device_(new DevicePicker),
      workloads_(new WorkloadList([this] {
        RunRequest request;
        device_->fill(request);
        options_->fill(request);
        return request;
      })),
      axes_(new AxesEditor),
      sides_(new SidesEditor),
      options_(new OptionsEditor) {
  setObjectName("run_panel");
  setAccessibleName("Run panel");
  setMinimumWidth(fontMetrics().horizontalAdvance("run_length_encode_non_trivial_runs") + 84);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(make_form(), 1);
  layout->addWidget(divider());
  layout->addWidget(make_footer());
  connect_editors();
  update_axes();
  update_buttons();
}

QWidget* RunPanel::make_form() {
  auto* form = new QWidget;
  auto* column = new QVBoxLayout(form);
  column->setContentsMargins(10, 6, 10, 8);
  column->setSpacing(6);
  workloads_section_ = new Section("Workloads", "workloads_section", workloads_, true);
  sides_section_ = new Section("Compare builds", "sides_section", sides_, false);
  options_section_ = new Section("Options", "options_section", options_, false);
  column->addWidget(new Section("Device", "device_section", device_, true));
  column->addWidget(workloads_section_, 100);
  column->addWidget(new Section("Axes", "axes_section", axes_, true));
  column->addWidget(sides_section_);
  column->addWidget(options_section_);
  column->addStretch(1);

  scroller_ = new QScrollArea;
  scroller_->setWidget(form);
  scroller_->setWidgetResizable(true);
  scroller_->setFrameShape(QFrame::NoFrame);
  scroller_->setFocusPolicy(Qt::NoFocus);
  scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  return scroller_;
}

QWidget* RunPanel::make_footer() {
  summary_ = new SweepSummary([this] { return request(); });
  run_ = primary_button("Run", "run", "run");
  stop_ = primary_button("Stop", "stop", "stop");
  stop_->setToolTip("Stop, and keep everything measured so far");
  watch_ = push_button("Watch", "watch");
  watch_->setToolTip("Run, and measure again each time that you save a source");
  watch_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  a_a_ = push_button("A/A", "run_a_a");
  a_a_->setToolTip("Compare a build with itself, to see this machine's noise floor");
  a_a_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  QToolButton* copy = icon_button("terminal", "copy_command", "Copy as a command line");
  connect(run_, &QPushButton::clicked, this, &RunPanel::run);
  connect(watch_, &QPushButton::clicked, this, &RunPanel::watch);
  connect(stop_, &QPushButton::clicked, this, [this] { monitor_.stop(); });
  connect(a_a_, &QPushButton::clicked, this, [this] {
    if (const auto request = checked_request()) emit run_requested(as_a_against_a(*request));
  });
  connect(copy, &QToolButton::clicked, this, [this] {
    const auto request = checked_request();
    if (!request) return;
    QGuiApplication::clipboard()->setText(to_qt(command_line(*request) + " -o run.kscope"));
    emit copied("the command line");
  });

  auto* buttons = new QHBoxLayout;
  buttons->addWidget(run_, 1);
  buttons->addWidget(stop_, 1);
  buttons->addWidget(watch_);
  buttons->addWidget(a_a_);
  buttons->addWidget(copy);
  auto* footer = new QWidget;
  auto* column = new QVBoxLayout(footer);
  column->setContentsMargins(10, 8, 10, 8);
  column->addWidget(new ProgressDisplay(monitor_));
  column->addWidget(summary_);
  column->addLayout(buttons);
  return footer;
}

void RunPanel::connect_editors() {
  connect(workloads_, &WorkloadList::changed, this, &RunPanel::update_axes);
  connect(workloads_, &WorkloadList::failed, this, &RunPanel::failed);
  connect(device_, &DevicePicker::changed, this, &RunPanel::update_axes);
  connect(axes_, &AxesEditor::changed, this, &RunPanel::update_summary);
  connect(sides_, &SidesEditor::changed, this, &RunPanel::update_summary);
  connect(options_, &OptionsEditor::changed, this, &RunPanel::update_summary);
  connect(device_, &DevicePicker::look_requested, this,
          [this] { device_->look(options_->via().empty() ? "" : options_->via().front()); });
  // A prefix is a command, so one that is half typed must not be tried.
  connect(options_, &OptionsEditor::via_changed, this, [this] {
    options_->via().empty() ? device_->look({}) : device_->forget("Press ↻ to list the runner's devices.");
  });
  connect(&monitor_, &RunMonitor::started, this, &RunPanel::update_buttons);
  connect(&monitor_, &RunMonitor::ended, this, &RunPanel::update_buttons);
}

void RunPanel::run() {
  if (const auto request = checked_request()) emit run_requested(*request);
}

void RunPanel::watch() {
  if (const auto request = checked_request(true)) emit run_requested(*request);
}

void RunPanel::run_only(const std::string& workload) {
  workloads_->choose({workload});
  run();
}

void RunPanel::show_comparison() {
  sides_section_->set_open(true);
  sides_->focus_first_field();
  QTimer::singleShot(0, this, [this] { scroller_->ensureWidgetVisible(sides_section_); });
}

RunForm RunPanel::form() const {
  RunForm form{workloads_->chosen(), device_->chosen(), axes_->edits(), read_fields(*sides_)};
  form.fields.merge(read_fields(*options_));
  return form;
}

void RunPanel::show_form(const RunForm& form) {
  write_fields(*sides_, form.fields);
  write_fields(*options_, form.fields);
  device_->choose(form.device);
  workloads_->choose(form.workloads);
  axes_->set_edits(form.axes);
  if (sides_->is_comparison()) sides_section_->set_open(true);
}

RunRequest RunPanel::request() const {
  RunRequest request;
  sides_->fill(request);
  options_->fill(request);
  if (request.runs_programs()) return request;
  request.workloads = workloads_->chosen();
  if (request.workloads.empty()) throw Error(ErrorKind::bad_input, "Tick a workload to run.");
  request.axes = axes_->arguments();
  device_->fill(request);
  return request;
}

std::optional<RunRequest> RunPanel::checked_request(bool is_watched) {
  workloads_->refresh_sources();
  try {
    RunRequest checked = request();
    if (is_watched && std::exchange(checked.mode, RunMode::watch) != RunMode::once)
      throw Error(ErrorKind::bad_input,
                  "A watch compares one build with Ref, so clear Builds, Good and Bad.");
    validate(checked);
    return checked;
  } catch (const Error& error) {
    emit failed(error.what());
    return std::nullopt;
  }
}

void RunPanel::update_axes() {
  axes_->set_axes(merge_axes(workloads_->chosen_benchmarks(), device_->is_host()));
  workloads_section_->set_summary(workloads_->is_describing()
                                      ? "reading the axes…"
                                      : QString("%1 ticked").arg(workloads_->chosen().size()));
  update_summary();
}

void RunPanel::update_summary() {
  options_section_->set_summary(options_->summary());
  sides_section_->set_summary(sides_->is_comparison() ? "on" : "");
  summary_->refresh();
}

void RunPanel::update_buttons() {
  const bool is_running = monitor_.is_running();
  run_->setVisible(!is_running);
  summary_->setVisible(!is_running);
  stop_->setVisible(is_running);
  watch_->setEnabled(!is_running);
  a_a_->setEnabled(!is_running);
}

}  // namespace ks
