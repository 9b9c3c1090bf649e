#include "app/window/files/drop_target.h"

#include <QDropEvent>
#include <QMimeData>
#include <QWidget>

namespace ks {

DropTarget::DropTarget(QWidget& window, Loader& loader) : loader_(loader) {
  window.setAcceptDrops(true);
  window.installEventFilter(this);
}

bool DropTarget::eventFilter(QObject* /*watched*/, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) return false;
  auto& drag = *static_cast<QDropEvent*>(event);
  const QMimeData& content = *drag.mimeData();
  const auto files = local_files_in(content);
  const bool is_readable = content.hasUrls() ? !files.empty() : content.hasText();
  if (!is_readable || !drag.possibleActions().testFlag(Qt::CopyAction)) return false;

  // Accepting a move would let the file manager delete the original.
  drag.setDropAction(Qt::CopyAction);
  drag.accept();
  if (type != QEvent::Drop) return true;
  if (!files.empty() && drag.modifiers().testFlag(Qt::ControlModifier)) {
    loader_.add({.files = files});
  } else {
    loader_.open_content(&content);
  }
  return true;
}

}  // namespace ks
