#include "widgets/theme/fonts.h"

#include <QFontDatabase>
#include <QStringList>

namespace ks {
namespace {

QString load_built_in_family() {
  QFontDatabase::addApplicationFont(":/fonts/DejaVuSans-Bold.ttf");
  return QFontDatabase::applicationFontFamilies(QFontDatabase::addApplicationFont(":/fonts/DejaVuSans.ttf"))
      .value(0);
}

}  // namespace

QFont chart_font(FontRole role) {
  static const QString family = load_built_in_family();
  QFont font(family);
  font.setPixelSize(role == FontRole::title ? 15 : (role == FontRole::small ? 11 : 12));
  font.setBold(role == FontRole::title || role == FontRole::strong);
  font.setHintingPreference(QFont::PreferNoHinting);
  // Colour fringes suit one screen only, and show in a picture.
  font.setStyleStrategy(QFont::NoSubpixelAntialias);
  return font;
}

}  // namespace ks
