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
#include "widgets/controls/qt_text.h"
#include "widgets/theme/restyle.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 5> offset_study_workloads{
    "exclusive_scan_max", "exclusive_scan_sum", "exclusive_scan_by_key", "select_flagged", "select_if"};

auto study_position_of(const WorkloadSpec& workload) {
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

WorkloadList::WorkloadList(QWidget* parent) : QWidget(parent), list_(new QListWidget) {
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
}

void WorkloadList::list_builtins() {
  std::vector<WorkloadSpec> builtins;
  try {
    for (const WorkloadSource& source : builtin_workloads()) builtins.push_back(describe_workload(source));
  } catch (const Error& error) {
    // A broken installation can still open files.
    layout()->addWidget(muted_label(error.what()));
  }
  std::ranges::stable_sort(builtins, {}, study_position_of);
  for (const WorkloadSpec& workload : builtins) {
    const bool is_default = study_position_of(workload) != offset_study_workloads.end();
    list_->item(row_for(workload))->setCheckState(is_default ? Qt::Checked : Qt::Unchecked);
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
      for (const WorkloadSpec& workload : chosen()) {
        if (!workload.path.empty()) names.push_back(request_name_of(workload));
      }
      choose(names);
    };
    choose_files(*this, "Add a Workload", add, "Source files (*.cu *.hip *.cpp *.cc)");
  });
  row->addStretch();
  connect(add_list_button(*row, "All", "tick_all"), &QToolButton::clicked, this, [this] {
    std::vector<std::string> names;
    std::ranges::transform(workloads_, std::back_inserter(names), request_name_of);
    choose(names);
  });
  connect(add_list_button(*row, "None", "tick_none"), &QToolButton::clicked, this, [this] { choose({}); });
  return buttons;
}

int WorkloadList::row_for(const WorkloadSpec& workload) {
  const auto known = std::ranges::find(workloads_, request_name_of(workload), request_name_of);
  if (known != workloads_.end()) {
    *known = workload;
    return static_cast<int>(known - workloads_.begin());
  }
  workloads_.push_back(workload);
  auto* item = new QListWidgetItem(to_qt(
      workload.path.empty() ? workload.name : std::filesystem::path(workload.path).filename().string()));
  item->setToolTip(plain_tooltip(workload.summary + (workload.path.empty() ? "" : "\n" + workload.path)));
  item->setCheckState(Qt::Unchecked);
  list_->addItem(item);
  list_->setMaximumHeight(
      std::max(list_->count() * workload_row_height(fontMetrics()) + 4, list_->minimumHeight()));
  return list_->count() - 1;
}

std::vector<WorkloadSpec> WorkloadList::chosen() const {
  std::vector<WorkloadSpec> ticked;
  for (int row = 0; row < list_->count(); ++row) {
    if (list_->item(row)->checkState() == Qt::Checked) ticked.push_back(workloads_[row]);
  }
  return ticked;
}

void WorkloadList::choose(const std::vector<std::string>& names_or_paths) {
  std::vector<int> rows;
  try {
    for (const std::string& name : names_or_paths)
      rows.push_back(row_for(describe_workload(find_workload(name))));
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
  emit changed();
}

void WorkloadList::refresh_sources() {
  std::vector<std::string> names;
  std::ranges::transform(chosen(), std::back_inserter(names), request_name_of);
  choose(names);
}

std::string request_name_of(const WorkloadSpec& workload) {
  return workload.path.empty() ? workload.name : workload.path;
}

}  // namespace ks
