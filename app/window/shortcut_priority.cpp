#include "app/window/shortcut_priority.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QWidget>
#include <algorithm>

namespace ks {
namespace {

class ShortcutPriority : public QObject {
 public:
  using QObject::QObject;

 protected:
  bool eventFilter(QObject* /*field*/, QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (!key->modifiers().testFlag(Qt::ControlModifier) || key->matches(QKeySequence::Paste)) return false;
    // A field that never sees the event cannot claim the key.
    return std::ranges::any_of(
        parent()->findChildren<QAction*>(Qt::FindDirectChildrenOnly),
        [&](const QAction* action) { return action->shortcut() == key->keyCombination(); });
  }
};

}  // namespace

void prefer_window_shortcuts(QWidget& window) {
  auto* priority = new ShortcutPriority(&window);
  QObject::connect(qApp, &QApplication::focusChanged, priority,
                   [&window, priority](QWidget*, QWidget* focus) {
                     if (focus != nullptr && focus->window() == &window) focus->installEventFilter(priority);
                   });
}

}  // namespace ks
