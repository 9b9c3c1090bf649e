// Lets the window's shortcuts work while a text field has the focus.
#pragma once

class QWidget;

namespace ks {

/// On X11 a text field claims Ctrl+E, Ctrl+D and others for Emacs's editing keys. Afterwards it keeps only
/// Paste.
void prefer_window_shortcuts(QWidget& window);

}  // namespace ks
