#include "widgets/theme/restyle.h"

#include "widgets/theme/theme.h"

namespace ks {

void follow_theme(QObject* owner, const std::function<void()>& restyle) {
  restyle();
  QObject::connect(&theme_events(), &ThemeEvents::changed, owner, restyle);
}

void outline_tick_boxes(QWidget& widget) {
  follow_theme(&widget, [&widget] {
    QPalette palette;
    if (theme().kind == ThemeKind::dark) palette.setColor(QPalette::Window, theme().muted_text);
    widget.setPalette(palette);
  });
}

}  // namespace ks
