#include "app/window/files/report_dialog.h"

#include <QCheckBox>
#include <QDialog>
#include <QFormLayout>
#include <QGridLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>
#include <algorithm>
#include <utility>

#include "app/window/common/controls.h"
#include "app/window/common/dialogs.h"
#include "widgets/controls/qt_text.h"
#include "widgets/report/report_sections.h"
#include "widgets/theme/restyle.h"
#include "widgets/view_list.h"

namespace ks {
namespace {

class SectionBoxes : public QWidget {
 public:
  SectionBoxes(ReportSections saved, std::string_view leading)
      : saved_(std::move(saved)), leading_(leading), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    for (const ViewEntry& entry : view_list()) {
      const bool is_wanted = saved_.views.empty() || std::ranges::count(saved_.views, entry.name) > 0;
      views_.push_back(add_box(entry.title, entry.name, is_wanted, static_cast<int>(views_.size())));
    }
    const int count = static_cast<int>(views_.size());
    about_ = add_box(report_appendix_title, "about", saved_.has_about, count);
    const int next_row = (count / columns + 1) * columns;
    charts_ = add_box("With charts", "charts", saved_.has_charts, next_row);
    tables_ = add_box("With tables", "tables", saved_.has_tables, next_row + 1);
  }

  bool has_a_view() const { return std::ranges::any_of(views_, &QCheckBox::isChecked); }

  ReportSections chosen() const {
    ReportSections sections{saved_.views, about_->isChecked(), charts_->isChecked(), tables_->isChecked()};
    // A saved order is kept.
    if (sections.views.empty()) sections.views = {leading_};
    for (std::size_t i = 0; i < views_.size(); ++i) {
      const std::string_view name = view_list()[i].name;
      if (std::ranges::count(sections.views, name) == 0) sections.views.push_back(name);
      if (!views_[i]->isChecked()) std::erase(sections.views, name);
    }
    if (sections.views.size() == views_.size()) sections.views.clear();
    return sections;
  }

 private:
  static constexpr int columns = 3;

  QCheckBox* add_box(std::string_view title, std::string_view name, bool is_checked, int place) {
    auto* box = new QCheckBox(to_qt(title));
    box->setObjectName("report_" + to_qt(name));
    box->setChecked(is_checked);
    outline_tick_boxes(*box);
    grid_->addWidget(box, place / columns, place % columns);
    return box;
  }

  ReportSections saved_;
  std::string_view leading_;
  QGridLayout* grid_;
  std::vector<QCheckBox*> views_;
  QCheckBox* about_ = nullptr;
  QCheckBox* charts_ = nullptr;
  QCheckBox* tables_ = nullptr;
};

}  // namespace

void choose_report(QWidget& parent, Document& document, const QString& usual_title,
                   const std::function<void()>& chosen) {
  const ViewSettings saved = document.settings(window_settings);
  QLineEdit* title = line_field("report_title", "Title", usual_title);
  title->setText(to_qt(saved.title));
  auto* notes = new QPlainTextEdit(to_qt(saved.notes));
  notes->setObjectName("report_notes");
  notes->setAccessibleName("Notes");
  notes->setPlaceholderText("What was changed and why, as plain text above the findings");
  notes->setTabChangesFocus(true);
  auto* sections = new SectionBoxes(saved_sections(saved.sections), leading_view_name(document));

  const FormDialog frame = form_dialog(parent, "Write Report", "Save to File…", "to_file");
  auto* form = new QFormLayout;
  form->addRow("Title", title);
  form->addRow("Notes", notes);
  form->addRow("Sections", sections);
  form->addRow("", muted_label("Views are set up as in the window. One with nothing to show is left out."));
  frame.content->addLayout(form);
  title->setFocus();
  for (const QCheckBox* box : sections->findChildren<QCheckBox*>()) {
    QObject::connect(box, &QCheckBox::toggled, frame.accept,
                     [accept = frame.accept, sections] { accept->setEnabled(sections->has_a_view()); });
  }
  QObject::connect(frame.dialog, &QDialog::accepted, &parent, [&document, title, notes, sections, chosen] {
    ViewSettings settings = document.settings(window_settings);
    settings.title = title->text().trimmed().toStdString();
    settings.notes = notes->toPlainText().trimmed().toStdString();
    settings.sections = to_string(sections->chosen());
    document.set_settings(window_settings, std::move(settings));
    chosen();
  });
  frame.dialog->open();
}

}  // namespace ks
