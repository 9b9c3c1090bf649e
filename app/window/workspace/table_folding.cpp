#include "app/window/workspace/table_folding.h"

#include <QEvent>
#include <QSplitter>
#include <utility>

namespace ks {
namespace {

constexpr int height_for_chart_and_tables = 560;

class TableFolder : public QObject {
 public:
  explicit TableFolder(QSplitter& splitter) : QObject(&splitter), splitter_(splitter) {}

 protected:
  bool eventFilter(QObject* view, QEvent* event) override {
    if (event->type() != QEvent::Resize) return false;
    const bool is_low = static_cast<QWidget*>(view)->height() < height_for_chart_and_tables;
    if (is_low && unfolded_.isEmpty()) {
      unfolded_ = splitter_.saveState();
      QList<int> sizes(splitter_.count(), 0);
      sizes.front() = height_for_chart_and_tables;
      splitter_.setSizes(sizes);
    } else if (!is_low && !unfolded_.isEmpty()) {
      splitter_.restoreState(std::exchange(unfolded_, {}));
    }
    return false;
  }

 private:
  QSplitter& splitter_;
  /// Empty unless folded.
  QByteArray unfolded_;
};

}  // namespace

void fold_tables_when_low(View& view) {
  auto* splitter = view.findChild<QSplitter*>();
  if (splitter && splitter->count() > 1) view.installEventFilter(new TableFolder(*splitter));
}

}  // namespace ks
