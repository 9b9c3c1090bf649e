#include "app/window/run/sides_editor.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "app/window/common/controls.h"
#include "engine/base/error.h"
#include "engine/base/shell_words.h"
#include "engine/model/margin.h"
#include "engine/plan/named_builds.h"
#include "widgets/controls/qt_text.h"

namespace ks {

SidesEditor::SidesEditor(QWidget* parent)
    : QWidget(parent),
      builds_(
          lines_field("named_builds", "Builds to rank, one a line", "base=\nitems=flags:-DITEMS=[4:16:4]")),
      good_(line_field("good_revision", "Good git revision", "the fast revision")),
      bad_(line_field("bad_revision", "Bad git revision", "HEAD")),
      margin_(line_field("margin", "Margin", to_qt(to_string(Margin())))) {
  auto* form = new QFormLayout(this);
  form->setContentsMargins({});
  form->setVerticalSpacing(4);
  ref_ = add_side(*form, "Ref", "before the change");
  cmp_ = add_side(*form, "Cmp", "after it; empty is the code as it is");
  form->addRow(muted_label("Or rank many: NAME=SIDE on each line"));
  form->addRow("Builds", builds_);
  form->addRow(muted_label("Or bisect: which commit slowed it down?"));
  form->addRow("Good", good_);
  form->addRow("Bad", bad_);
  connect(builds_, &QPlainTextEdit::textChanged, this, &SidesEditor::changed);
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
  const bool has_sides = ref_.is_filled() || cmp_.is_filled();
  const auto named = lines_in(*builds_);
  request.good = good_->text().trimmed().toStdString();
  request.bad = bad_->text().trimmed().toStdString();
  const bool has_range = !request.good.empty() || !request.bad.empty();
  if (has_sides + !named.empty() + has_range > 1)
    throw Error(ErrorKind::bad_input, "Fill in only one of these: Ref and Cmp, Builds, or Good and Bad.");
  request.builds =
      has_sides ? std::vector{ref_.build(ref_label), cmp_.build(cmp_label)} : parse_named_builds(named);
  request.mode = has_range ? RunMode::bisection : named.empty() ? RunMode::once : RunMode::ranking;
  if (has_range && request.bad.empty()) request.bad = "HEAD";
}

bool SidesEditor::is_comparison() const {
  return ref_.is_filled() || cmp_.is_filled() ||
         !(builds_->toPlainText() + good_->text() + bad_->text()).trimmed().isEmpty();
}

void SidesEditor::focus_first_field() {
  ref_.folder->setFocus();
}

}  // namespace ks
