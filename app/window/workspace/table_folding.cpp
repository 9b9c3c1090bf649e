#include "app/window/workspace/table_folding.h"

#include <QEvent>
#include <QSplitter>
#include <algorithm>
#include <utility>

namespace ks {
namespace {

constexpr int height_for_chart_and_tables = 560;
constexpr int height_for_tables = 140;

}  // namespace

TableFolder::TableFolder(View& view) : QObject(&view), view_(view), splitter_(view.findChild<QSplitter*>()) {
  if (splitter_ != nullptr && splitter_->count() > 1) view.installEventFilter(this);
}

void TableFolder::set_needs(int least_height, bool has_results_below) {
  least_height_ = least_height;
  has_results_below_ = has_results_below;
  fold_or_unfold();
}

bool TableFolder::eventFilter(QObject* /*view*/, QEvent* event) {
  if (event->type() == QEvent::Resize) fold_or_unfold();
  return false;
}

void TableFolder::fold_or_unfold() {
  if (splitter_ == nullptr || splitter_->count() < 2) return;
  const bool is_low =
      view_.height() < std::max(height_for_chart_and_tables, least_height_ + height_for_tables);
  const bool should_fold = is_low || (has_results_below_ && view_.lists_results());
  if (should_fold && unfolded_.isEmpty()) {
    unfolded_ = splitter_->saveState();
    QList<int> sizes(splitter_->count(), 0);
    sizes.front() = height_for_chart_and_tables;
    splitter_->setSizes(sizes);
  } else if (!should_fold && !unfolded_.isEmpty()) {
    splitter_->restoreState(std::exchange(unfolded_, {}));
  }
}

}  // namespace ks
