#include "app/window/files/table_dialog.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QDialog>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTableWidget>
#include <algorithm>

#include "app/window/common/controls.h"
#include "app/window/common/dialogs.h"
#include "engine/base/duration.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/model/printed_time.h"
#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

struct TableTrial {
  std::vector<TablePreview> tables;
  std::map<std::string, std::vector<std::string>> side_candidates;
  std::string outcome;
  bool can_open = false;
};

std::string describe_results(const Dataset& data) {
  const Measurement& first = data.measurements.front();
  std::string text = fmt::format("{}. The first is {}", count_of(data.measurements.size(), "measurement"),
                                 configuration_label(first));
  if (first.time_s) text += ": " + format_seconds(*first.time_s);
  text += first[assumed_unit_metric()] ? ", if the unit is right." : ".";
  const Build* ref = data.find_build(ref_label);
  const Build* cmp = data.find_build(cmp_label);
  if (ref != nullptr && cmp != nullptr)
    return fmt::format("{} Ref is {}, and Cmp is {}.", text, ref->name, cmp->name);
  return text;
}

TableTrial try_source(Source source, const TaskContext& context) {
  // What can be chosen is what there is before the choice.
  const std::string sides = std::exchange(source.options.sides, {});
  SourceReading reading = read_with_tables(source, context);
  TableTrial trial{std::move(reading.tables), side_candidates(reading.data), reading.error};
  if (reading.data.measurements.empty()) {
    const bool is_any_read = std::ranges::any_of(trial.tables, &TablePreview::is_read);
    if (!is_any_read && !trial.tables.empty())
      trial.outcome = "Give a column the role of a time or a rate, and its unit.";
    return trial;
  }
  try {
    if (!sides.empty()) choose_sides(reading.data, sides);
    trial.outcome = describe_results(reading.data);
    trial.can_open = true;
  } catch (const Error& error) {
    trial.outcome = error.what();
  }
  return trial;
}

QComboBox* named_box(const QString& name, const QString& purpose) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->setAccessibleName(purpose);
  box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  box->setMaximumWidth(320);
  return box;
}

/// Only `activated` is connected, so filling a box is no choice.
void fill_box(QComboBox& box, const std::vector<std::string>& values, std::string_view current) {
  box.clear();
  for (const std::string& value : values) box.addItem(to_qt(value));
  box.setCurrentIndex(box.findText(to_qt(current), Qt::MatchFixedString));
  box.setEnabled(values.size() > 1);
}

class TableEditor : public QWidget {
 public:
  TableEditor(Source source, QPushButton& accept) : source_(std::move(source)), accept_(accept) {
    grid_->setObjectName("table_preview");
    grid_->setAccessibleName("Columns");
    grid_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    grid_->setSelectionMode(QAbstractItemView::NoSelection);
    outcome_->setObjectName("table_outcome");
    auto* sides = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{plain_label("Sides"), facet_, plain_label("Ref"),
                                                         ref_, plain_label("Cmp"), cmp_})
      sides->addWidget(part);
    sides->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(tables_, 0, Qt::AlignLeft);
    layout->addWidget(grid_, 1);
    layout->addLayout(sides);
    layout->addWidget(outcome_);
    connect(tables_, &QComboBox::activated, this, [this] { show_table(); });
    connect(facet_, &QComboBox::activated, this, [this] {
      show_side_values({});
      take_sides();
    });
    for (QComboBox* box : {ref_, cmp_}) connect(box, &QComboBox::activated, this, [this] { take_sides(); });
    connect(&task_, &SlowTask::failed, outcome_, &QLabel::setText);
    read();
  }

  const Source& source() const { return source_; }

 private:
  void read() {
    accept_.setEnabled(false);
    task_.start(
        "Reading", [source = source_](const TaskContext& context) { return try_source(source, context); },
        [this](TableTrial trial) { show_trial(std::move(trial)); });
  }

  void show_trial(TableTrial trial) {
    trial_ = std::move(trial);
    const auto doubted = std::ranges::find_if(trial_.tables, &TablePreview::is_ambiguous);
    const int shown =
        tables_->count() > 0 ? tables_->currentIndex() : static_cast<int>(doubted - trial_.tables.begin());
    tables_->clear();
    for (const TablePreview& table : trial_.tables) {
      tables_->addItem(to_qt(fmt::format("Line {} of {}{}", table.line,
                                         std::filesystem::path(table.file).filename().string(),
                                         table.is_read ? "" : " (not read)")));
    }
    tables_->setCurrentIndex(shown < tables_->count() ? shown : 0);
    tables_->setVisible(tables_->count() > 1);
    grid_->setVisible(tables_->count() > 0);
    show_table();
    show_sides();
    outcome_->setText(to_qt(trial_.outcome));
    accept_.setEnabled(trial_.can_open);
    // While it was disabled, Cancel took Enter.
    accept_.setDefault(true);
  }

  void show_table() {
    if (tables_->currentIndex() < 0) return;
    const TablePreview& table = trial_.tables[tables_->currentIndex()];
    const int focused = grid_->currentColumn();
    grid_->clear();
    grid_->setColumnCount(static_cast<int>(table.columns.size()));
    grid_->setRowCount(2 + static_cast<int>(table.rows.size()));
    QStringList row_names{"Role", "Unit"};
    for (int column = 0; column < grid_->columnCount(); ++column) {
      grid_->setHorizontalHeaderItem(column, new QTableWidgetItem(to_qt(table.columns[column].heading)));
      add_boxes(table, column);
    }
    for (const auto& cells : table.rows) {
      for (int column = 0; column < std::min<int>(cells.size(), grid_->columnCount()); ++column)
        grid_->setItem(row_names.size(), column, new QTableWidgetItem(to_qt(cells[column])));
      row_names << QString::number(row_names.size() - 1);
    }
    grid_->setVerticalHeaderLabels(row_names);
    grid_->resizeColumnsToContents();
    grid_->resizeRowsToContents();
    grid_->setCurrentCell(0, focused);
  }

  void add_boxes(const TablePreview& table, int column) {
    ColumnChoice choice = table.columns[column];
    if (choice.heading.empty() ||
        std::ranges::count(table.columns, choice.heading, &ColumnChoice::heading) > 1)
      choice.heading = std::to_string(column + 1);
    QComboBox* role = named_box(QString("role_%1").arg(column), "Role of " + to_qt(choice.heading));
    fill_box(*role, {column_role_names.begin(), column_role_names.end()},
             column_role_names.at(static_cast<std::size_t>(choice.role)));
    QComboBox* unit = named_box(QString("unit_%1").arg(column), "Unit of " + to_qt(choice.heading));
    const auto units = units_for(choice.role);
    const auto same_time = std::ranges::find(units, parse_time_unit(choice.unit), parse_time_unit);
    if (!units.empty()) unit->setPlaceholderText("as printed");
    fill_box(*unit, units,
             parse_time_unit(choice.unit) && same_time != units.end() ? *same_time : choice.unit);
    connect(role, &QComboBox::activated, this, [this, choice](int index) {
      take({choice.heading, static_cast<ColumnRole>(index)});
    });
    connect(unit, &QComboBox::activated, this, [this, choice, units](int index) {
      take({choice.heading, choice.role, units.at(index)});
    });
    grid_->setCellWidget(0, column, role);
    grid_->setCellWidget(1, column, unit);
  }

  void take(const ColumnChoice& choice) {
    auto& choices = source_.options.columns;
    std::erase_if(choices, [&](const ColumnChoice& earlier) { return earlier.heading == choice.heading; });
    if (choice.role != ColumnRole::automatic) choices.push_back(choice);
    read();
  }

  void show_sides() {
    std::vector<std::string> names{"as found"};
    for (const auto& [name, values] : trial_.side_candidates) names.push_back(name);
    const std::string& sides = source_.options.sides;
    const auto equals = std::min(sides.find('='), sides.size());
    fill_box(*facet_, names, sides.empty() ? names[0] : sides.substr(0, equals));
    facet_->setEnabled(names.size() > 1 || !sides.empty());
    show_side_values(std::string_view(sides).substr(std::min(equals + 1, sides.size())));
  }

  void show_side_values(std::string_view chosen) {
    const auto found = trial_.side_candidates.find(facet_->currentText().toStdString());
    std::vector<std::string> values;
    if (found != trial_.side_candidates.end()) values = found->second;
    const auto ref = std::ranges::find_if(
        values, [&](const std::string& value) { return chosen.starts_with(value + ","); });
    const bool is_known = ref != values.end();
    fill_box(*ref_, values, values.empty() ? "" : (is_known ? *ref : values[0]));
    fill_box(*cmp_, values,
             values.empty() ? "" : (is_known ? std::string(chosen.substr(ref->size() + 1)) : values[1]));
  }

  void take_sides() {
    const QString sides = facet_->currentText() + "=" + ref_->currentText() + "," + cmp_->currentText();
    source_.options.sides = facet_->currentIndex() > 0 ? sides.toStdString() : "";
    read();
  }

  Source source_;
  QPushButton& accept_;
  TableTrial trial_;
  QComboBox* tables_ = named_box("table_choice", "Table");
  QTableWidget* grid_ = new QTableWidget;
  QComboBox* facet_ = named_box("side_facet", "What tells the sides apart");
  QComboBox* ref_ = named_box("side_ref", "Ref");
  QComboBox* cmp_ = named_box("side_cmp", "Cmp");
  QLabel* outcome_ = muted_label();
  SlowTask task_;
};

}  // namespace

void preview_tables(QWidget& window, const Source& source, const std::function<void(const Source&)>& chosen) {
  const FormDialog frame = form_dialog(window, "Columns and Sides", "Open", "columns");
  auto* editor = new TableEditor(source, *frame.accept);
  frame.content->addWidget(editor, 1);
  QObject::connect(frame.dialog, &QDialog::accepted, &window, [editor, chosen] { chosen(editor->source()); });
  frame.dialog->resize(860, 480);
  frame.dialog->open();
}

}  // namespace ks
