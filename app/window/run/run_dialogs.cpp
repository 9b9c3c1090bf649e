#include "app/window/run/run_dialogs.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QVBoxLayout>

#include "app/window/common/controls.h"
#include "app/window/common/dialogs.h"
#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/shell_words.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/restyle.h"

namespace ks {
namespace {

constexpr const char* recorded_command_key = "run/recorded_command";

/// Commands come first, so that a long list cannot push them out of sight.
std::string request_review_text(const RunRequest& request) {
  std::string text;
  const auto list = [&](const std::string& heading, const std::vector<std::string>& items) {
    if (items.empty()) return;
    text += heading;
    for (const std::string& item : items) text += "\n  " + printable(item);
    text += "\n";
  };
  list("Starts these commands:", request.via);
  for (const BuildSpec& build : request.builds) {
    if (!build.is_default()) list(display_label(build.label) + " is built with:", build.parts());
  }
  list("Searches these folders:", request.include_folders);
  if (!request.library.empty()) list("Includes the headers in:", {request.library});
  list("Compiles and runs:", request.workloads);
  list("As a command line:", {command_line(request)});
  return text;
}

}  // namespace

void choose_program(
    QWidget& window,
    const std::function<void(const std::vector<std::string>&, RecordScope, CounterUse)>& chosen) {
  const FormDialog form = form_dialog(window, "Record a Program", "Record", "record");
  QLineEdit* field = line_field("program", "Program and its arguments", "python train.py --steps 10");
  QLabel* note = muted_label();
  form.content->addWidget(
      plain_label("Traces every kernel of an unmodified program, live into the timeline."));
  form.content->addWidget(field);
  form.content->addWidget(note);
  auto* host = new QCheckBox("Also trace host calls and NVTX ranges, which slows each call");
  host->setObjectName("record_host");
  outline_tick_boxes(*host);
  form.content->addWidget(host);
  auto* dram = new QCheckBox("Measure DRAM bandwidth, where hardware counters are allowed");
  dram->setObjectName("record_dram");
  dram->setChecked(true);
  outline_tick_boxes(*dram);
  form.content->addWidget(dram);
  const auto check = [field, note, accept = form.accept] {
    try {
      accept->setEnabled(!split_shell_words(field->text().toStdString()).empty());
      note->setText("Quotes group words. No shell runs, so $NAME and * stay as they are.");
    } catch (const Error& error) {
      accept->setEnabled(false);
      note->setText(error.what());
    }
  };
  QObject::connect(field, &QLineEdit::textChanged, form.dialog, check);
  field->setText(QSettings().value(recorded_command_key).toString());
  field->selectAll();
  field->setFocus();
  check();
  QObject::connect(form.dialog, &QDialog::accepted, &window, [field, host, dram, chosen] {
    QSettings().setValue(recorded_command_key, field->text());
    chosen(split_shell_words(field->text().toStdString()),
           host->isChecked() ? RecordScope::host : RecordScope::device,
           dram->isChecked() ? CounterUse::automatic : CounterUse::off);
  });
  form.dialog->open();
}

void review_request(QWidget& window, const RunRequest& request, const QString& question, const QString& verb,
                    const std::function<void()>& accepted) {
  auto* details = new QPlainTextEdit(to_qt(request_review_text(request)));
  details->setObjectName("request_review");
  details->setAccessibleName("What will be compiled and run");
  details->setReadOnly(true);
  details->setTabChangesFocus(true);
  details->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  details->setMinimumHeight(240);

  const FormDialog form = form_dialog(window, "KernelScope", verb, "proceed");
  form.content->addWidget(heading_label(question, 1.1));
  form.content->addWidget(muted_label("This runs code with your rights. Go on only if you trust all of it."));
  form.content->addWidget(details, 1);
  form.accept->setDefault(false);
  form.accept->setAutoDefault(false);
  QPushButton* cancel = form.buttons->button(QDialogButtonBox::Cancel);
  cancel->setDefault(true);
  cancel->setFocus();
  QObject::connect(form.dialog, &QDialog::accepted, &window, accepted);
  form.dialog->open();
}

}  // namespace ks
