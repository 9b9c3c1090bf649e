#include "app/window/run/workload_list.h"

#include <QHBoxLayout>
#include <QListWidget>
#include <QMouseEvent>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QVBoxLayout>
#include <algorithm>
#include <array>

#include "app/window/common/controls.h"
#include "app/window/common/dialogs.h"
#include "engine/base/error.h"
#include "engine/catalog/catalog.h"
#include "engine/jobs/inquiries.h"
#include "engine/plan/plan.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/restyle.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 5> offset_study_workloads{
    "exclusive_scan_max", "exclusive_scan_sum", "exclusive_scan_by_key", "select_flagged", "select_if"};

auto study_position_of(const WorkloadSource& workload) {
  return std::ranges::find(offset_study_workloads, workload.name);
}

int workload_row_height(const QFontMetrics& font) {
  return font.height() + 5;
}

/// A click anywhere on a row ticks it, as with a check box's label.
class WholeRowTicker : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
    return {1, workload_row_height(option.fontMetrics)};
  }

 protected:
  bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override {
    if (event->type() != QEvent::MouseButtonRelease) {
      return QStyledItemDelegate::editorEvent(event, model, option, index);
    }
    if (static_cast<QMouseEvent*>(event)->button() != Qt::LeftButton) return false;
    const bool is_ticked = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
    return model->setData(index, is_ticked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
  }
};

QToolButton* add_list_button(QHBoxLayout& row, const QString& text, const char* name) {
  auto* button = new QToolButton;
  button->setText(text);
  button->setObjectName(name);
  button->setAutoRaise(true);
  row.addWidget(button);
  return button;
}

}  // namespace

WorkloadList::WorkloadList(std::function<RunRequest()> read_options, QWidget* parent)
    : QWidget(parent), read_options_(std::move(read_options)), list_(new QListWidget) {
  list_->setObjectName("workloads");
  list_->setAccessibleName("Workloads");
  list_->setSelectionMode(QAbstractItemView::NoSelection);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setItemDelegate(new WholeRowTicker(list_));
  list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  outline_tick_boxes(*list_);
  list_->setMinimumHeight(11 * workload_row_height(fontMetrics()) / 2);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->setSizeConstraint(QLayout::SetMaximumSize);
  layout->addWidget(list_);
  layout->addWidget(make_buttons());
  list_builtins();
  connect(list_, &QListWidget::itemChanged, this, &WorkloadList::changed);
  connect(&describing_, &SlowTask::failed, this, [this](const QString& message) {
    emit failed(message);
    emit changed();
  });
}

void WorkloadList::list_builtins() {
  std::vector<WorkloadSource> builtins;
  try {
    builtins = builtin_workloads();
  } catch (const Error& error) {
    // A broken installation can still open files.
    layout()->addWidget(muted_label(error.what()));
  }
  std::ranges::stable_sort(builtins, {}, study_position_of);
  for (const WorkloadSource& workload : builtins) {
    const bool is_default = study_position_of(workload) != offset_study_workloads.end();
    list_->item(row_for(workload.name))->setCheckState(is_default ? Qt::Checked : Qt::Unchecked);
  }
}

QWidget* WorkloadList::make_buttons() {
  auto* buttons = new QWidget;
  buttons->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  auto* row = new QHBoxLayout(buttons);
  row->setContentsMargins({});
  row->setSpacing(0);
  connect(add_list_button(*row, "Add source file…", "add_source"), &QToolButton::clicked, this, [this] {
    const auto add = [this](const std::vector<std::filesystem::path>& files) {
      std::vector<std::string> names(files.begin(), files.end());
      std::ranges::copy_if(chosen(), std::back_inserter(names),
                           [](const std::string& name) { return name.starts_with('/'); });
      choose(names);
    };
    choose_files(*this, "Add a Workload", add, "Source files (*.cu *.hip *.cpp *.cc *.py)");
  });
  row->addStretch();
  connect(add_list_button(*row, "All", "tick_all"), &QToolButton::clicked, this, [this] {
    std::vector<std::string> names;
    std::ranges::transform(entries_, std::back_inserter(names), &Entry::name);
    choose(names);
  });
  connect(add_list_button(*row, "None", "tick_none"), &QToolButton::clicked, this, [this] { choose({}); });
  return buttons;
}

int WorkloadList::row_for(const std::string& name_or_path) {
  const RunRequest request{.workloads = {name_or_path}};
  const bool is_known_here = can_plan_here(request);
  const auto benchmarks = is_known_here ? describe_here(request) : std::vector<WorkloadSpec>();
  const bool is_builtin = is_known_here && benchmarks.front().path.empty();
  const std::string name =
      is_builtin ? benchmarks.front().name : std::filesystem::canonical(name_or_path).string();
  const auto row = static_cast<int>(std::ranges::find(entries_, name, &Entry::name) - entries_.begin());
  if (row == list_->count()) {
    entries_.push_back({name});
    auto* item = new QListWidgetItem(to_qt(std::filesystem::path(name).filename().string()));
    item->setCheckState(Qt::Unchecked);
    list_->addItem(item);
    list_->setMaximumHeight(
        std::max(list_->count() * workload_row_height(fontMetrics()) + 4, list_->minimumHeight()));
  }
  if (is_known_here) show_benchmarks(row, benchmarks);
  return row;
}

void WorkloadList::show_benchmarks(int row, std::vector<WorkloadSpec> benchmarks) {
  Entry& entry = entries_[row];
  entry.benchmarks = std::move(benchmarks);
  const std::string summary = entry.benchmarks.size() == 1 ? entry.benchmarks.front().summary : "";
  const QSignalBlocker no_change_of_choice(list_);
  list_->item(row)->setToolTip(
      plain_tooltip(summary + (entry.name.starts_with('/') ? "\n" + entry.name : "")));
}

void WorkloadList::describe_next(int first_row) {
  for (int row = first_row; row < list_->count(); ++row) {
    if (list_->item(row)->checkState() != Qt::Checked || !entries_[row].benchmarks.empty()) continue;
    RunRequest request = read_options_();
    request.workloads = {entries_[row].name};
    describing_.start(
        "Reading the axes",
        [request](const TaskContext& context) { return describe_workloads(request, context.stop); },
        [this, row](std::vector<WorkloadSpec> benchmarks) {
          show_benchmarks(row, std::move(benchmarks));
          describe_next(row + 1);
          emit changed();
        });
    return;
  }
}

std::vector<std::string> WorkloadList::chosen() const {
  std::vector<std::string> ticked;
  for (int row = 0; row < list_->count(); ++row) {
    if (list_->item(row)->checkState() == Qt::Checked) ticked.push_back(entries_[row].name);
  }
  return ticked;
}

std::vector<WorkloadSpec> WorkloadList::chosen_benchmarks() const {
  std::vector<WorkloadSpec> benchmarks;
  for (const std::string& name : chosen())
    std::ranges::copy(std::ranges::find(entries_, name, &Entry::name)->benchmarks,
                      std::back_inserter(benchmarks));
  return benchmarks;
}

void WorkloadList::choose(const std::vector<std::string>& names_or_paths) {
  std::vector<int> rows;
  try {
    for (const std::string& name : names_or_paths) rows.push_back(row_for(name));
  } catch (const Error& error) {
    emit failed(error.what());
    return;
  }
  {
    const QSignalBlocker one_change_for_all(list_);
    for (int row = 0; row < list_->count(); ++row) {
      list_->item(row)->setCheckState(std::ranges::count(rows, row) > 0 ? Qt::Checked : Qt::Unchecked);
    }
  }
  if (!rows.empty()) list_->scrollToItem(list_->item(rows.front()));
  if (!is_describing()) describe_next();
  emit changed();
}

void WorkloadList::refresh_sources() {
  choose(chosen());
}

}  // namespace ks
