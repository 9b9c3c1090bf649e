#include "app/window/run/axes_editor.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QVBoxLayout>
#include <QWidgetAction>
#include <algorithm>
#include <utility>

#include "app/window/common/controls.h"
#include "app/window/common/icons.h"
#include "engine/base/text.h"
#include "engine/model/axes.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/restyle.h"

namespace ks {
namespace {

QString axis_tooltip(const SweepAxis& axis) {
  return plain_tooltip("Default: " + axis_values_text(axis.defaults) +
                       (axis.defaults_differ ? " (each workload runs its own share of these)" : "") +
                       "\nUsed by " + join(axis.workloads, ", "));
}

void show_axis_values(QLineEdit& field, const std::vector<std::string>& values) {
  field.setText(to_qt(axis_values_text(values)));
  field.setCursorPosition(0);
}

void toggle_axis_value(QLineEdit& field, const std::string& value, bool is_wanted) {
  std::vector<std::string> values = axis_values_in(field.text().toStdString());
  std::erase(values, value);
  if (is_wanted) values.push_back(value);
  std::ranges::sort(values, axis_value_less);
  show_axis_values(field, values);
}

}  // namespace

AxesEditor::AxesEditor(QWidget* parent) : QWidget(parent), form_(new QFormLayout(this)) {
  form_->setContentsMargins({});
  form_->setVerticalSpacing(4);
}

void AxesEditor::set_axes(std::vector<SweepAxis> axes) {
  if (axes == axes_) return;
  // The list of devices may arrive while the user is typing.
  const QWidget* focused = focusWidget();
  const QString focused_name = focused && focused->hasFocus() ? focused->objectName() : QString();
  while (form_->rowCount() > 0) form_->removeRow(0);
  axes_ = std::move(axes);
  for (const SweepAxis& axis : axes_) add_row(axis);
  if (auto* field = focused_name.isEmpty() ? nullptr : findChild<QLineEdit*>(focused_name)) {
    field->setFocus();
    field->end(false);
  }
}

void AxesEditor::set_edits(std::map<std::string, std::string> edits) {
  edits_ = std::move(edits);
  set_axes(std::exchange(axes_, {}));
  emit changed();
}

std::vector<std::string> AxesEditor::arguments() const {
  std::vector<std::string> arguments;
  for (const SweepAxis& axis : axes_) {
    const auto edit = edits_.find(axis.name);
    if (edit == edits_.end()) continue;
    std::vector<std::string> values = axis_values_in(edit->second);
    std::ranges::transform(values, values.begin(), display_axis_value);
    arguments.push_back(axis.name + "=" + join(values, ","));
  }
  return arguments;
}

void AxesEditor::add_row(const SweepAxis& axis) {
  const QString name = to_qt(axis.name);
  QLineEdit* field = line_field("", "Values of " + name, to_qt(axis_values_text(axis.defaults)));
  field->setObjectName("axis_" + name);
  field->setToolTip(axis_tooltip(axis));
  const auto edit = edits_.find(axis.name);
  field->setText(edit != edits_.end() ? to_qt(edit->second) : field->placeholderText());
  field->setCursorPosition(0);
  QAction* choose = field->addAction(line_icon("down"), QLineEdit::TrailingPosition);
  choose->setText("Choose values");
  connect(choose, &QAction::triggered, field, [this, axis, field] { show_menu(axis, *field); });
  connect(field, &QLineEdit::textChanged, this, [this, axis, field] { take_text(axis, *field); });
  form_->addRow(plain_label(name), field);
}

void AxesEditor::take_text(const SweepAxis& axis, QLineEdit& field) {
  const auto values = axis_values_in(field.text().toStdString());
  if (values.empty() || values == axis.defaults) {
    edits_.erase(axis.name);
  } else {
    edits_[axis.name] = field.text().toStdString();
  }
  emit changed();
}

// Check boxes, since a menu's own items would close it at each tick.
void AxesEditor::show_menu(const SweepAxis& axis, QLineEdit& field) {
  auto* menu = new QMenu(&field);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  auto* boxes = new QWidget;
  auto* column = new QVBoxLayout(boxes);
  column->setSpacing(4);
  const auto current = axis_values_in(field.text().toStdString());
  for (const std::string& value : axis.offered) {
    auto* box = new QCheckBox(without_mnemonics(to_qt(display_axis_value(value))));
    box->setChecked(std::ranges::count(current, value) > 0);
    connect(box, &QCheckBox::toggled, &field,
            [&field, value](bool is_ticked) { toggle_axis_value(field, value, is_ticked); });
    outline_tick_boxes(*box);
    column->addWidget(box);
  }
  auto* holder = new QWidgetAction(menu);
  holder->setDefaultWidget(boxes);
  menu->addAction(holder);
  menu->addSeparator();
  menu->addAction("Use the defaults", &field, [&field, axis] { show_axis_values(field, axis.defaults); });
  menu->setMinimumWidth(field.width());
  menu->popup(field.mapToGlobal(field.rect().bottomLeft()));
}

}  // namespace ks
