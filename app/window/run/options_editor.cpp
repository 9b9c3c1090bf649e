#include "app/window/run/options_editor.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "app/window/common/controls.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/restyle.h"

namespace ks {

OptionsEditor::OptionsEditor(QWidget* parent)
    : QWidget(parent),
      library_(folder_field("library", "CCCL or rocPRIM folder", "the toolkit's own")),
      include_(folder_field("include", "Include folder", "for every build")),
      architecture_(line_field("architecture", "GPU architecture", "the device's own, or such as sm_90a")),
      hot_(new QCheckBox("Hot cache: no flush between samples")),
      source_lines_(new QCheckBox("Source lines in the assembly")),
      counters_(new QComboBox),
      via_(lines_field("via", "Runner prefixes, one a line", "ssh HOST\nsrun --gpus=1")) {
  library_->setToolTip("The CCCL or rocPRIM headers to build against");
  hot_->setObjectName("hot");
  source_lines_->setObjectName("source_lines");
  source_lines_->setToolTip("Compiles everything a second time, and leaves the timed code as it is");
  counters_->setObjectName("counters");
  counters_->setAccessibleName("Hardware counters");
  counters_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  // In the order of CounterUse.
  counters_->addItems({"Rows that differ most", "All rows that differ", "Off"});
  via_->setToolTip("Each line starts a runner, and they share the sweep. Empty is this machine.");

  auto* form = new QFormLayout(this);
  form->setContentsMargins({});
  form->setVerticalSpacing(4);
  form->addRow("CCCL", library_);
  form->addRow("Include", include_);
  form->addRow("Arch", architecture_);
  form->addRow("Counters", counters_);
  form->addRow("Run via", via_);
  for (QCheckBox* box : {hot_, source_lines_}) {
    outline_tick_boxes(*box);
    form->addRow(box);
    connect(box, &QCheckBox::toggled, this, &OptionsEditor::changed);
  }

  for (const QLineEdit* field : {library_, include_, architecture_})
    connect(field, &QLineEdit::textChanged, this, &OptionsEditor::changed);
  connect(counters_, &QComboBox::currentIndexChanged, this, &OptionsEditor::changed);
  connect(via_, &QPlainTextEdit::textChanged, this, &OptionsEditor::via_changed);
  connect(via_, &QPlainTextEdit::textChanged, this, &OptionsEditor::changed);
}

void OptionsEditor::fill(RunRequest& request) const {
  request.library = library_->text().trimmed().toStdString();
  if (const QString folder = include_->text().trimmed(); !folder.isEmpty())
    request.include_folders = {folder.toStdString()};
  request.architecture = architecture_->text().trimmed().toStdString();
  request.hot = hot_->isChecked();
  request.source_lines = source_lines_->isChecked();
  request.counters = static_cast<CounterUse>(counters_->currentIndex());
  request.via = via();
}

std::vector<std::string> OptionsEditor::via() const {
  return lines_in(*via_);
}

QString OptionsEditor::summary() const {
  QStringList parts;
  if (!via().empty()) parts << "remote";
  if (!library_->text().trimmed().isEmpty()) parts << "own CCCL";
  if (!include_->text().trimmed().isEmpty()) parts << "includes";
  if (const QString target = architecture_->text().trimmed(); !target.isEmpty()) parts << target;
  if (hot_->isChecked()) parts << "hot cache";
  if (source_lines_->isChecked()) parts << "source lines";
  if (const int use = counters_->currentIndex(); use > 0)
    parts << "counters " + to_qt(counter_use_names.at(use));
  return parts.join(", ");
}

}  // namespace ks
