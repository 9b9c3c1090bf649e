#include "app/window/files/export_dialog.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>
#include <QVBoxLayout>

#include "app/window/common/controls.h"
#include "app/window/common/dialogs.h"
#include "engine/base/escape.h"
#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

struct ExportFields {
  QComboBox* format = new QComboBox;
  QSpinBox* width = new QSpinBox;
  QSpinBox* height = new QSpinBox;
  QDoubleSpinBox* scale = new QDoubleSpinBox;
  QComboBox* theme = new QComboBox;
  QComboBox* table = new QComboBox;

  ExportFormat chosen_format() const { return static_cast<ExportFormat>(format->currentData().toInt()); }

  ExportOptions options() const {
    return {.size = QSize(width->value(), height->value()),
            .scale = scale->value(),
            .theme = theme->currentIndex() == 0 ? ThemeKind::light : ThemeKind::dark,
            .table = static_cast<std::size_t>(std::max(table->currentIndex(), 0))};
  }

  void enable_what_applies() const {
    const ExportFormat chosen = chosen_format();
    const bool is_picture =
        chosen == ExportFormat::png || chosen == ExportFormat::svg || chosen == ExportFormat::pdf;
    for (QWidget* field : std::initializer_list<QWidget*>{width, height, theme})
      field->setEnabled(is_picture);
    scale->setEnabled(chosen == ExportFormat::png);
    table->setEnabled(chosen == ExportFormat::csv);
  }
};

ExportFields export_fields_for(const View& view) {
  const ExportFields fields;
  for (const ExportFormatInfo& info : export_formats()) {
    if (offers_format(view, info.format))
      fields.format->addItem(to_qt(info.title), static_cast<int>(info.format));
  }
  const QSize size = view.picture_size();
  for (const auto& [box, pixels] : {std::pair(fields.width, size.width()), {fields.height, size.height()}}) {
    box->setRange(1, 32767);
    box->setValue(pixels);
    box->setSuffix(" px");
  }
  fields.scale->setRange(0.1, 32);
  fields.scale->setValue(ExportOptions().scale);
  fields.scale->setSuffix(" ×");
  fields.theme->addItems({"Light", "Dark"});
  fields.theme->setCurrentIndex(theme().kind == ThemeKind::light ? 0 : 1);
  fields.table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  for (const Table& table : view.tables()) fields.table->addItem(to_qt(printable(table.title)));
  return fields;
}

}  // namespace

void choose_export(View& view, const ExportChosen& to_file, const ExportChosen& to_clipboard) {
  const ExportFields fields = export_fields_for(view);
  const FormDialog frame = form_dialog(view, "Export View", "Save to File…", "to_file");
  auto* form = new QFormLayout;
  frame.content->addLayout(form);
  const auto add_row = [form](const QString& label, const char* name, QWidget* field) {
    field->setObjectName(name);
    field->setAccessibleName(label);
    form->addRow(label, field);
  };
  add_row("Format", "export_format", fields.format);
  add_row("Width", "export_width", fields.width);
  add_row("Height", "export_height", fields.height);
  add_row("Scale", "export_scale", fields.scale);
  add_row("Theme", "export_theme", fields.theme);
  add_row("Table", "export_table", fields.table);
  fields.enable_what_applies();
  fields.format->setFocus();
  QObject::connect(fields.format, &QComboBox::currentIndexChanged, frame.dialog,
                   [fields] { fields.enable_what_applies(); });

  QPushButton* copy = push_button("Copy", "to_clipboard");
  frame.buttons->addButton(copy, QDialogButtonBox::ActionRole);
  QObject::connect(copy, &QPushButton::clicked, &view, [fields, to_clipboard, dialog = frame.dialog] {
    dialog->reject();
    to_clipboard(fields.chosen_format(), fields.options());
  });
  QObject::connect(frame.dialog, &QDialog::accepted, &view,
                   [fields, to_file] { to_file(fields.chosen_format(), fields.options()); });
  frame.dialog->open();
}

}  // namespace ks
