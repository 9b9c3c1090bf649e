#include "widgets/diff/diff_controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolTip>
#include <array>

#include "engine/base/enum_names.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/model/margin.h"
#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 4> row_choice_names{"", "changed", "unsure", "no_verdict"};

void add_diff_control(QBoxLayout& layout, const char* label, QWidget& control, const char* object_name,
                      const char* accessible_name) {
  auto* caption = new QLabel(label);
  caption->setBuddy(&control);
  control.setObjectName(object_name);
  control.setAccessibleName(accessible_name);
  layout.addWidget(caption);
  layout.addWidget(&control);
}

void offer_heat_axes(QComboBox& box, const HeatMap& map, const std::string& current) {
  QStringList names;
  for (const std::string& name : map.choices) names.push_back(to_qt(name));
  // Refilling would close the list under the user's pointer each time results arrive.
  if (box.property("names").toStringList() != names) {
    box.setProperty("names", names);
    box.clear();
    box.addItems(names);
  }
  box.setCurrentIndex(static_cast<int>(names.indexOf(to_qt(current))));
  box.setEnabled(names.size() > 1);
}

}  // namespace

RowChoice row_choice_of(const ViewSettings& settings) {
  return enum_named<RowChoice>(row_choice_names, settings.rows).value_or(RowChoice::all);
}

bool is_chosen(const ComparedRow& row, RowChoice choice) {
  switch (choice) {
    case RowChoice::changed: return row.is_changed();
    case RowChoice::unsure: return row.status == RowStatus::unsure;
    case RowChoice::no_verdict: return !row.has_verdict();
    case RowChoice::all: break;
  }
  return true;
}

DiffControls::DiffControls(QWidget* parent)
    : QWidget(parent),
      margin_(new QLineEdit),
      heat_x_(new QComboBox),
      heat_y_(new QComboBox),
      rows_(new QComboBox),
      refine_(new QPushButton("Measure unsure rows for longer")) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(8, 4, 8, 4);
  add_diff_control(*layout, "Margin", *margin_, "diff_margin", "Margin");
  add_diff_control(*layout, " Heat map", *heat_y_, "diff_heat_y", "Heat map lines");
  add_diff_control(*layout, "by", *heat_x_, "diff_heat_x", "Heat map columns");
  add_diff_control(*layout, " Table", *rows_, "diff_row_choice", "Rows in the table");
  layout->addStretch();
  auto* copy = new QPushButton("Copy as Markdown");
  copy->setObjectName("diff_copy_markdown");
  copy->setToolTip("For a pull request: the summary, the changed rows, and the rest folded");
  refine_->setObjectName("diff_refine");
  refine_->hide();
  layout->addWidget(refine_);
  layout->addWidget(copy);

  margin_->setFixedWidth(fontMetrics().horizontalAdvance("10.5%,10.5us") + 12);
  margin_->setToolTip("The smallest difference that counts as a change, such as 2%, 1us or 2%,1us");
  rows_->addItems({"All rows", "Changed", "Unsure", "No verdict"});
  for (QComboBox* box : {heat_x_, heat_y_}) {
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(7);
    connect(box, &QComboBox::activated, this, [this, box] { read_heat_axes(box); });
  }
  connect(margin_, &QLineEdit::editingFinished, this, &DiffControls::read_margin);
  connect(rows_, &QComboBox::currentIndexChanged, this,
          [this](int index) { emit rows_chosen(std::string(row_choice_names.at(index))); });
  connect(copy, &QPushButton::clicked, this, &DiffControls::copy_requested);
  connect(refine_, &QPushButton::clicked, this, &DiffControls::refinement_requested);
}

void DiffControls::show_content(const DiffContent& content) {
  shown_margin_ = content.comparison.margin;
  if (!margin_->isModified()) margin_->setText(to_qt(to_string(shown_margin_)));
  shown_x_ = content.heat.x.name;
  shown_y_ = content.heat.y.name;
  offer_heat_axes(*heat_x_, content.heat, shown_x_);
  offer_heat_axes(*heat_y_, content.heat, shown_y_);
}

void DiffControls::offer_refinement(Refinement state) {
  refine_->setVisible(state != Refinement::hidden);
  refine_->setEnabled(state == Refinement::ready);
}

void DiffControls::show_settings(const ViewSettings& settings) {
  margin_->setModified(false);
  const QSignalBlocker quiet(rows_);
  rows_->setCurrentIndex(static_cast<int>(row_choice_of(settings)));
}

void DiffControls::read_margin() {
  if (!margin_->isModified()) return;
  margin_->setModified(false);
  const std::string text = margin_->text().toStdString();
  try {
    emit margin_chosen(trim(text).empty() ? std::nullopt : std::optional(parse_margin(text)));
  } catch (const Error& error) {
    margin_->setText(to_qt(to_string(shown_margin_)));
    QToolTip::showText(margin_->mapToGlobal(margin_->rect().bottomLeft()), plain_tooltip(error.what()),
                       margin_);
  }
}

void DiffControls::read_heat_axes(const QComboBox* changed) {
  std::string x = heat_x_->currentText().toStdString();
  std::string y = heat_y_->currentText().toStdString();
  // Picking the other side's axis turns the map round.
  if (x == y) (changed == heat_x_ ? y : x) = changed == heat_x_ ? shown_x_ : shown_y_;
  emit heat_axes_chosen(x, y);
}

}  // namespace ks
