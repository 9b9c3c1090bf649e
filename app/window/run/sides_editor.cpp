#include "app/window/run/sides_editor.h"

#include <QFormLayout>
#include <QLineEdit>

#include "app/window/common/controls.h"
#include "engine/base/shell_words.h"
#include "engine/model/margin.h"
#include "widgets/controls/qt_text.h"

namespace ks {

SidesEditor::SidesEditor(QWidget* parent)
    : QWidget(parent), margin_(line_field("margin", "Margin", to_qt(to_string(Margin())))) {
  auto* form = new QFormLayout(this);
  form->setContentsMargins({});
  form->setVerticalSpacing(4);
  ref_ = add_side(*form, "Ref", "before the change");
  cmp_ = add_side(*form, "Cmp", "after it; empty is the code as it is");
  margin_->setToolTip("The smallest difference that counts as a change: a percentage, a time, or both");
  form->addRow("Margin", margin_);
  for (const QLineEdit* field : findChildren<QLineEdit*>()) {
    connect(field, &QLineEdit::textChanged, this, &SidesEditor::changed);
  }
}

SidesEditor::SideFields SidesEditor::add_side(QFormLayout& form, const QString& side,
                                              const QString& meaning) {
  const auto name = [&](const char* part) { return side.toLower().toLatin1() + part; };
  const SideFields fields{
      folder_field(name("_folder"), side + " include folder", "includes, or a source file"),
      line_field(name("_revision"), side + " git revision", "revision, such as main"),
      line_field(name("_flags"), side + " compiler flags", "-DNAME=1"),
      line_field(name("_program"), side + " ready program", "or a ready program")};
  form.addRow(muted_label(side + ": " + meaning));
  form.addRow("Folder", fields.folder);
  form.addRow("Git", fields.revision);
  form.addRow("Flags", fields.flags);
  form.addRow("Exec", fields.program);
  return fields;
}

bool SidesEditor::SideFields::is_filled() const {
  return !(folder->text() + revision->text() + flags->text() + program->text()).trimmed().isEmpty();
}

BuildSpec SidesEditor::SideFields::build(const BuildLabel& label) const {
  const auto typed = [](const QLineEdit* field) { return field->text().trimmed().toStdString(); };
  BuildSpec spec{
      .label = label, .flags = split_shell_words(typed(flags)), .command = split_shell_words(typed(program))};
  if (!typed(folder).empty()) spec.paths = {typed(folder)};
  if (!typed(revision).empty()) spec.revision = typed(revision);
  return spec;
}

void SidesEditor::fill(RunRequest& request) const {
  if (const QString text = margin_->text().trimmed(); !text.isEmpty()) {
    request.margin = parse_margin(text.toStdString());
  }
  if (is_comparison()) request.builds = {ref_.build(ref_label), cmp_.build(cmp_label)};
}

bool SidesEditor::is_comparison() const {
  return ref_.is_filled() || cmp_.is_filled();
}

void SidesEditor::focus_first_field() {
  ref_.folder->setFocus();
}

}  // namespace ks
