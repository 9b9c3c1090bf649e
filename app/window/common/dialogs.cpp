#include "app/window/common/dialogs.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>
#include <QSettings>
#include <QVBoxLayout>
#include <span>

#include "app/window/common/controls.h"
#include "app/window/common/path_text.h"

namespace ks {
namespace {

constexpr const char* last_folder_key = "files/last_folder";

QFileDialog* new_file_dialog(QWidget& parent, const QString& title, QFileDialog::FileMode mode) {
  auto* dialog = new QFileDialog(parent.window(), title, QSettings().value(last_folder_key).toString());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(mode);
  return dialog;
}

void open_file_dialog(QFileDialog* dialog, QWidget& parent, const PathsChosen& chosen) {
  QObject::connect(dialog, &QDialog::accepted, &parent, [dialog, chosen] {
    std::vector<std::filesystem::path> paths;
    for (const QString& file : dialog->selectedFiles()) paths.push_back(to_path(file));
    if (paths.empty()) return;
    QSettings().setValue(last_folder_key, path_text(paths.front().parent_path()));
    chosen(paths);
  });
  dialog->open();
}

QString extension_of_filter(const QString& filter) {
  return filter.section("*.", -1).section(')', 0, 0);
}

}  // namespace

void choose_files(QWidget& parent, const QString& title, const PathsChosen& chosen, const QString& filter) {
  QFileDialog* dialog = new_file_dialog(parent, title, QFileDialog::ExistingFiles);
  if (!filter.isEmpty()) dialog->setNameFilters({filter, "All files (*)"});
  open_file_dialog(dialog, parent, chosen);
}

void choose_folder(QWidget& parent, const QString& title, const PathChosen& chosen) {
  QFileDialog* dialog = new_file_dialog(parent, title, QFileDialog::Directory);
  open_file_dialog(dialog, parent, [chosen](const auto& paths) { chosen(paths.front()); });
}

void choose_destination(QWidget& parent, const QString& title, const QString& suggested_name,
                        const QStringList& filters, const PathChosen& chosen) {
  QFileDialog* dialog = new_file_dialog(parent, title, QFileDialog::AnyFile);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setNameFilters(filters);
  dialog->setDefaultSuffix(extension_of_filter(filters.front()));
  dialog->selectFile(suggested_name + "." + dialog->defaultSuffix());
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
    dialog->setDefaultSuffix(extension_of_filter(filter));
  });
  open_file_dialog(dialog, parent, [chosen](const auto& paths) { chosen(paths.front()); });
}

FormDialog form_dialog(QWidget& parent, const QString& title, const QString& verb, const char* name) {
  const auto way_out = verb.isEmpty() ? QDialogButtonBox::Close : QDialogButtonBox::Cancel;
  FormDialog form{new QDialog(parent.window()), new QVBoxLayout, new QDialogButtonBox(way_out), nullptr};
  form.dialog->setAttribute(Qt::WA_DeleteOnClose);
  form.dialog->setWindowTitle(title);
  form.buttons->button(way_out)->setObjectName("cancel");
  QObject::connect(form.buttons, &QDialogButtonBox::rejected, form.dialog, &QDialog::reject);
  if (!verb.isEmpty()) {
    form.accept = push_button(verb, name);
    form.buttons->addButton(form.accept, QDialogButtonBox::AcceptRole);
    QObject::connect(form.accept, &QPushButton::clicked, form.dialog, &QDialog::accept);
  }
  auto* layout = new QVBoxLayout(form.dialog);
  layout->setContentsMargins(18, 16, 18, 14);
  layout->setSpacing(10);
  layout->addStrut(520);
  layout->addLayout(form.content, 1);
  layout->addWidget(form.buttons);
  if (form.accept) form.accept->setDefault(true);
  return form;
}

// Not a QMessageBox, whose second text is read as HTML whenever it looks like it.
void ask(QWidget& parent, const QString& question, const QString& detail,
         const std::vector<Answer>& answers) {
  const FormDialog form = form_dialog(parent, "KernelScope", answers.front().text, answers.front().name);
  for (QLabel* label : {heading_label(question, 1.1), plain_label(detail)}) {
    label->setWordWrap(true);
    form.content->addWidget(label);
  }
  QObject::connect(form.dialog, &QDialog::accepted, &parent, answers.front().chosen);
  for (const Answer& answer : std::span(answers).subspan(1)) {
    QPushButton* button = push_button(answer.text, answer.name);
    form.buttons->addButton(button, QDialogButtonBox::DestructiveRole);
    QObject::connect(button, &QPushButton::clicked, &parent, [dialog = form.dialog, chosen = answer.chosen] {
      dialog->reject();
      chosen();
    });
  }
  form.accept->setFocus();
  form.dialog->open();
}

}  // namespace ks
