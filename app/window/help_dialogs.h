// The sheet of keyboard shortcuts, and the About box.
#pragma once

class QMainWindow;

namespace ks {

/// The menus' keys are read from the menus, so the sheet cannot fall behind.
void show_shortcuts(QMainWindow& window);
void show_about(QMainWindow& window);

}  // namespace ks
