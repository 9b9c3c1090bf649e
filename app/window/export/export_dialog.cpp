#include "app/window/export/export_dialog.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QScreen>

#include "app/window/common/controls.h"
#include "app/window/common/dialogs.h"
#include "app/window/export/chart_fields.h"
#include "app/window/export/export_preview.h"
#include "app/window/export/output_fields.h"

namespace ks {

void choose_export(View& view, const ExportTargets& targets) {
  const FormDialog frame = form_dialog(view, "Export View", "Save to File…", "to_file");
  QDialog* dialog = frame.dialog;
  auto* fields = new QWidget;
  fields->setFixedWidth(330);
  auto* form = new QFormLayout(fields);
  form->setContentsMargins({});
  add_chart_fields(*form, view);
  form->addRow(divider());
  auto* output = new OutputFields(*form, view);
  auto* columns = new QHBoxLayout;
  columns->setSpacing(16);
  columns->addWidget(new ExportPreview(view, *output), 1);
  columns->addWidget(fields);
  frame.content->addLayout(columns);

  // Closing with any other result is neither accepted nor rejected.
  constexpr int kept = 2;
  const auto add_button = [&](const QString& text, const char* name, const QString& tip,
                              const ExportChosen& chosen) {
    QPushButton* button = push_button(text, name);
    button->setToolTip(tip);
    frame.buttons->addButton(button, QDialogButtonBox::ActionRole);
    QObject::connect(button, &QPushButton::clicked, &view, [dialog, output, chosen] {
      dialog->done(kept);
      if (chosen) chosen(output->format(), output->options());
    });
  };
  add_button("Copy", "to_clipboard", "Copy the export itself", targets.to_clipboard);
  add_button("Copy Command", "to_command", "Copy the command line that writes the same file",
             targets.to_command);
  add_button("Apply", "keep_settings", "Keep these settings for the window, reports and the saved file", {});
  QObject::connect(dialog, &QDialog::accepted, &view,
                   [output, to_file = targets.to_file] { to_file(output->format(), output->options()); });
  QObject::connect(dialog, &QDialog::rejected, &view,
                   [&view, earlier = view.document().settings(view.name())] {
                     view.document().set_settings(view.name(), earlier);
                   });
  dialog->resize(view.window()->size().boundedTo(view.screen()->availableSize()).boundedTo({1700, 950}) *
                 0.86);
  dialog->findChild<QWidget*>("export_title")->setFocus();
  dialog->open();
}

}  // namespace ks
