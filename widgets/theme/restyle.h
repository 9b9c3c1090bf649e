// Keeps a widget's own colours in step with the theme.
#pragma once

#include <QWidget>
#include <functional>

namespace ks {

/// Calls `restyle` now, and at each change of theme while `owner` lives.
void follow_theme(QObject* owner, const std::function<void()>& restyle);

/// Qt's style darkens the window colour to outline a tick box, which leaves it invisible in the dark theme.
void outline_tick_boxes(QWidget& widget);

}  // namespace ks
