#include "app/window/files/compare_dialog.h"

#include <QDialog>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>

#include "app/window/common/controls.h"
#include "app/window/common/dialogs.h"
#include "app/window/common/path_text.h"

namespace ks {
namespace {

QLineEdit* add_side_row(QFormLayout& form, const QString& side, const char* name, const QString& hint) {
  QLineEdit* field = line_field(name, side + " file or folder", hint);
  QPushButton* file = push_button("File…", "choose_file");
  QPushButton* folder = push_button("Folder…", "choose_folder");
  const auto fill = [field](const std::filesystem::path& path) { field->setText(path_text(path)); };
  QObject::connect(file, &QPushButton::clicked, field, [field, side, fill] {
    choose_files(*field, side, [fill](const auto& files) { fill(files.front()); });
  });
  QObject::connect(folder, &QPushButton::clicked, field,
                   [field, side, fill] { choose_folder(*field, side, fill); });
  auto* row = new QHBoxLayout;
  row->addWidget(field, 1);
  for (QPushButton* button : {file, folder}) {
    button->setAutoDefault(false);
    row->addWidget(button);
  }
  form.addRow(side, row);
  return field;
}

}  // namespace

void choose_sides(QWidget& window, const std::filesystem::path& suggested_ref, const SidesChosen& chosen) {
  const FormDialog frame = form_dialog(window, "Compare Two Files", "Compare", "compare");
  QDialog* dialog = frame.dialog;
  QPushButton* compare = frame.accept;
  auto* form = new QFormLayout;
  frame.content->addLayout(form);
  form->addRow(muted_label("Rows are matched by their axes, and traces by kernel name."));
  QLineEdit* ref = add_side_row(*form, "Ref", "ref_file", "Before the change");
  QLineEdit* cmp = add_side_row(*form, "Cmp", "cmp_file", "After the change");

  const auto update = [=] { compare->setEnabled(!ref->text().isEmpty() && !cmp->text().isEmpty()); };
  for (QLineEdit* field : {ref, cmp}) QObject::connect(field, &QLineEdit::textChanged, dialog, update);
  ref->setText(path_text(suggested_ref));
  update();
  (suggested_ref.empty() ? ref : cmp)->setFocus();
  QObject::connect(dialog, &QDialog::accepted, &window,
                   [=] { chosen(to_path(ref->text()), to_path(cmp->text())); });
  dialog->open();
}

}  // namespace ks
