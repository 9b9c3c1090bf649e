#include "app/window/run/device_picker.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QGridLayout>
#include <QToolButton>
#include <algorithm>
#include <utility>

#include "app/models/summary_text.h"
#include "app/window/common/controls.h"
#include "engine/base/escape.h"
#include "widgets/controls/qt_text.h"

namespace ks {

DevicePicker::DevicePicker(QWidget* parent) : QWidget(parent), box_(new QComboBox), note_(muted_label()) {
  box_->setObjectName("device");
  box_->setAccessibleName("Device");
  box_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  note_->setObjectName("device_note");
  note_->setMinimumWidth(1);
  QToolButton* refresh = icon_button("refresh", "find_devices", "Look for devices again");
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setSpacing(3);
  grid->addWidget(box_, 0, 0);
  grid->addWidget(refresh, 0, 1);
  grid->addWidget(note_, 1, 0, 1, 2);

  connect(refresh, &QToolButton::clicked, this, &DevicePicker::look_requested);
  connect(box_, &QComboBox::currentIndexChanged, this, &DevicePicker::changed);
  connect(&task_, &SlowTask::failed, this, [this](const QString& message) { forget(message.left(300)); });
  look({});
}

void DevicePicker::look(const std::string& via) {
  forget("Looking for devices…");
  task_.start(
      "Looking for devices",
      [via](const TaskContext& context) { return probe_runner(via, context.stop).devices; },
      [this](const std::vector<protocol::DeviceEntry>& devices) { show_devices(devices); });
}

void DevicePicker::forget(const QString& why) {
  task_.cancel();
  choices_.clear();
  box_->clear();
  add_choice("The first GPU, or else the CPU", {});
  set_note(why);
}

bool DevicePicker::is_host() const {
  return box_->currentIndex() >= 0 && !choices_.empty() &&
         choices_[box_->currentIndex()].backend == BackendKind::host;
}

void DevicePicker::fill(RunRequest& request) const {
  if (box_->currentIndex() < 0 || choices_.empty()) return;
  const Choice& choice = choices_[box_->currentIndex()];
  request.backend = choice.backend;
  if (choice.devices != std::vector{0}) request.devices = choice.devices;
}

std::string DevicePicker::chosen() const {
  return box_->currentIndex() > 0 ? box_->currentText().toStdString() : awaited_;
}

void DevicePicker::choose(const std::string& words) {
  const int index = box_->findText(to_qt(words));
  awaited_ = index < 0 && is_looking() ? words : "";
  box_->setCurrentIndex(std::max(index, 0));
}

void DevicePicker::show_devices(const std::vector<protocol::DeviceEntry>& devices) {
  if (devices.empty()) {
    forget("The runner found no device.");
    return;
  }
  choices_.clear();
  box_->clear();
  Choice all_gpus{devices.front().backend, {}};
  for (const protocol::DeviceEntry& device : devices) {
    const bool is_cpu = device.backend == BackendKind::host;
    const std::string label =
        is_cpu ? cpu_label(device.name) : fmt::format("GPU {}: {}", device.index, device.name);
    add_choice(to_qt(printable(label)), {device.backend, {device.index}});
    if (!is_cpu && device.backend == all_gpus.backend) all_gpus.devices.push_back(device.index);
  }
  if (all_gpus.devices.size() > 1) {
    add_choice(QString("All %1 GPUs, sharing the sweep").arg(all_gpus.devices.size()), all_gpus);
  }
  set_note(all_gpus.devices.empty() ? "No GPU found: times are the CPU's." : "");
  box_->setCurrentIndex(std::max(box_->findText(to_qt(std::exchange(awaited_, {}))), 0));
}

void DevicePicker::add_choice(const QString& label, Choice choice) {
  choices_.push_back(std::move(choice));
  box_->addItem(label);
}

void DevicePicker::set_note(const QString& note) {
  note_->setText(note);
  note_->setVisible(!note.isEmpty());
}

}  // namespace ks
