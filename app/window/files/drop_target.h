// Opens the files or the text that are dropped on a window. With Ctrl held, files are added.
#pragma once

#include <QObject>

#include "app/window/files/loader.h"

namespace ks {

class DropTarget : public QObject {
  Q_OBJECT

 public:
  DropTarget(QWidget& window, Loader& loader);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  Loader& loader_;
};

}  // namespace ks
