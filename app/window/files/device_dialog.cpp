#include "app/window/files/device_dialog.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <set>

#include "app/window/common/controls.h"
#include "app/window/common/dialogs.h"
#include "app/window/files/session.h"
#include "engine/base/error.h"
#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

QString peak_text(std::optional<double> peak, double scale, std::string_view unit) {
  return peak ? to_qt(fmt::format("{:.10g} {}", *peak / scale, unit)) : QString();
}

/// A peak that was not edited stays exact, and leaves the printed utilizations alone.
std::optional<double> typed_peak(const QLineEdit& field, const Metric& metric) {
  if (field.text().trimmed().isEmpty() || field.text() == field.property("shown")) return std::nullopt;
  return parse_peak(field.text().toStdString(), metric);
}

}  // namespace

void edit_device(QWidget& window, Session& session) {
  const FormDialog frame = form_dialog(window, "Device", "Apply", "device");
  auto* devices = new QComboBox;
  devices->setObjectName("device_choice");
  std::set<std::string> names;
  for (const Measurement& row : session.data().measurements) names.insert(row.device);
  for (const std::string& known : names)
    devices->addItem(known.empty() ? "Not named" : to_qt(known), to_qt(known));
  QLineEdit* name = line_field("device_name", "Name", "AMD Instinct MI210");
  QLineEdit* bandwidth = line_field("peak_bandwidth", "Peak bandwidth", "1638 GB/s");
  QLineEdit* flops = line_field("peak_flops", "Peak arithmetic rate", "22.6 TFLOP/s");
  QLabel* hint = muted_label();
  auto* form = new QFormLayout;
  form->addRow("Device", devices);
  form->addRow("Name", name);
  form->addRow("Peak bandwidth", bandwidth);
  form->addRow("Peak arithmetic rate", flops);
  frame.content->addLayout(form);
  frame.content->addWidget(hint);

  const auto choice = [=] {
    return DeviceChoice{devices->currentData().toString().toStdString(),
                        {.name = name->text().trimmed().toStdString(),
                         .peak_bytes_per_s = typed_peak(*bandwidth, bandwidth_metric),
                         .peak_flops_per_s = typed_peak(*flops, flop_rate_metric)}};
  };
  const auto check = [=] {
    try {
      choice();
      hint->setText("The peaks give the roofline its roofs, and each result its share of the bandwidth.");
      frame.accept->setEnabled(true);
    } catch (const Error& error) {
      hint->setText(error.what());
      frame.accept->setEnabled(false);
    }
  };
  const auto show_device = [=, &session] {
    const Device* known = session.data().find_device(devices->currentData().toString().toStdString());
    const Device device = known != nullptr ? *known : Device();
    name->setText(devices->currentData().toString());
    bandwidth->setText(peak_text(device.peak_bytes_per_s, 1e9, "GB/s"));
    flops->setText(peak_text(device.peak_flops_per_s, 1e12, "TFLOP/s"));
    for (QLineEdit* field : {bandwidth, flops}) field->setProperty("shown", field->text());
    check();
  };
  for (QLineEdit* field : {bandwidth, flops})
    QObject::connect(field, &QLineEdit::textChanged, frame.dialog, check);
  QObject::connect(devices, &QComboBox::currentIndexChanged, frame.dialog, show_device);
  QObject::connect(frame.dialog, &QDialog::accepted, &session,
                   [choice, &session] { session.describe_device(choice()); });
  show_device();
  name->setFocus();
  frame.dialog->open();
}

}  // namespace ks
