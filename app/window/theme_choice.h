// The user's choice of light, dark or the desktop's theme, kept in the settings.
#pragma once

class QMenu;

namespace ks {

/// Call it before anything else sets a theme, since it notes what the desktop's palette is.
void apply_saved_theme();
void add_theme_choices(QMenu& menu);

}  // namespace ks
