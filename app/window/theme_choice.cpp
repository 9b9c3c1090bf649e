#include "app/window/theme_choice.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>

#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr const char* theme_key = "theme";

QString saved_theme_name() {
  return QSettings().value(theme_key, "system").toString();
}

}  // namespace

void apply_saved_theme() {
  static const ThemeKind desktop = desktop_theme_kind();
  set_theme(parse_theme_kind(saved_theme_name().toStdString()).value_or(desktop));
}

void add_theme_choices(QMenu& menu) {
  auto* group = new QActionGroup(&menu);
  for (const auto& [name, text] :
       {std::pair("system", "Follow the &System"), {"light", "&Light"}, {"dark", "&Dark"}}) {
    QAction* choice = menu.addAction(text, &menu, [chosen = name] {
      QSettings().setValue(theme_key, chosen);
      apply_saved_theme();
    });
    choice->setObjectName(QString("action_theme_") + name);
    choice->setCheckable(true);
    choice->setChecked(saved_theme_name() == name);
    group->addAction(choice);
  }
}

}  // namespace ks
