#include "app/window/run/run_form.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "engine/base/error.h"
#include "engine/protocol/json_fields.h"
#include "widgets/controls/qt_text.h"

namespace ks {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RunForm, workloads, device, axes, fields)

std::string encode(const RunForm& form) {
  return dump_json(form);
}

RunForm decode_run_form(const std::string& text) {
  try {
    return parse_checked_json(text).get<RunForm>();
  } catch (const std::exception&) {
    throw Error(ErrorKind::bad_input, "The run form in this file is damaged, and was not restored.");
  }
}

std::map<std::string, std::string> read_fields(const QWidget& editor) {
  std::map<std::string, std::string> fields;
  for (const QWidget* field : editor.findChildren<QWidget*>()) {
    QString text;
    if (const auto* line = qobject_cast<const QLineEdit*>(field)) text = line->text();
    if (const auto* lines = qobject_cast<const QPlainTextEdit*>(field)) text = lines->toPlainText();
    if (const auto* box = qobject_cast<const QCheckBox*>(field); box && box->isChecked()) text = "on";
    if (!text.isEmpty()) fields[field->objectName().toStdString()] = text.toStdString();
  }
  return fields;
}

void write_fields(QWidget& editor, const std::map<std::string, std::string>& fields) {
  for (QWidget* field : editor.findChildren<QWidget*>()) {
    const auto found = fields.find(field->objectName().toStdString());
    const QString text = found == fields.end() ? QString() : to_qt(found->second);
    if (auto* line = qobject_cast<QLineEdit*>(field)) line->setText(text);
    if (auto* box = qobject_cast<QCheckBox*>(field)) box->setChecked(!text.isEmpty());
    // Unlike the other two, it reports a change even to the same text.
    if (auto* lines = qobject_cast<QPlainTextEdit*>(field); lines && lines->toPlainText() != text)
      lines->setPlainText(text);
  }
}

}  // namespace ks
