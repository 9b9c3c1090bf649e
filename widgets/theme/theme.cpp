#include "widgets/theme/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QStyle>
#include <QToolTip>
#include <algorithm>
#include <utility>

#include "engine/base/text.h"
#include "widgets/theme/fonts.h"

namespace ks {
namespace {

// The hues are Okabe and Ito's. Their yellow is darkened for a white page, and all are lifted for a dark one.
Theme make_light_theme() {
  return {.kind = ThemeKind::light,
          .background = 0xffffff,
          .panel = 0xf1f3f5,
          .band = 0xf6f8fa,
          .grid = 0xe1e5e9,
          .axis = 0x7d8590,
          .text = 0x1c2128,
          .muted_text = 0x57606a,
          .accent = 0x0b69c7,
          .good = 0x007a5a,
          .bad = 0xbf4500,
          .caution = 0x8a6500,
          .palette = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x56b4e9, 0x8f8419, 0x5c6370}};
}

Theme make_dark_theme() {
  return {.kind = ThemeKind::dark,
          .background = 0x171b21,
          .panel = 0x23282f,
          .band = 0x1d2229,
          .grid = 0x30363e,
          .axis = 0x7d8590,
          .text = 0xe6eaef,
          .muted_text = 0xa2abb6,
          .accent = 0x58a6ff,
          .good = 0x35c79a,
          .bad = 0xff8447,
          .caution = 0xe3c04b,
          .palette = {0x3d9be0, 0xf0b030, 0x24bd90, 0xe094bd, 0xf07028, 0x9ad6f7, 0xf0e442, 0xaab2bd}};
}

ThemeKind current_theme_kind = ThemeKind::light;

void switch_chart_theme(ThemeKind kind) {
  if (std::exchange(current_theme_kind, kind) != kind) emit theme_events().changed();
}

QPalette application_palette(const Theme& look) {
  QPalette palette(look.panel, look.panel);
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, look.text);
    palette.setColor(QPalette::Disabled, role, blend(look.text, look.panel, 0.55));
  }
  palette.setColor(QPalette::Base, look.background);
  palette.setColor(QPalette::Disabled, QPalette::Base, look.panel);
  palette.setColor(QPalette::AlternateBase, look.band);
  palette.setColor(QPalette::ToolTipBase, look.background);
  palette.setColor(QPalette::PlaceholderText, blend(look.muted_text, look.background, 0.15));
  palette.setColor(QPalette::Highlight, look.accent);
  palette.setColor(QPalette::HighlightedText, text_color_on(look.accent));
  palette.setColor(QPalette::Link, look.accent);
  palette.setColor(QPalette::Mid, blend(look.axis, look.panel, 0.5));
  return palette;
}

/// Where the system has no fonts, menus and tables would be rows of boxes.
void ensure_application_font() {
  QFont built_in = chart_font();
  if (QFontDatabase::families().size() > 1) return;
  built_in.setPointSize(9);
  QApplication::setFont(built_in);
}

}  // namespace

std::string_view to_string(ThemeKind kind) {
  return kind == ThemeKind::dark ? "dark" : "light";
}

std::optional<ThemeKind> parse_theme_kind(std::string_view name) {
  for (const ThemeKind kind : {ThemeKind::light, ThemeKind::dark}) {
    if (equals_ignoring_case(name, to_string(kind))) return kind;
  }
  return std::nullopt;
}

QColor Theme::verdict_color(Verdict verdict) const {
  switch (verdict) {
    case Verdict::faster: return palette[0];
    case Verdict::slower: return bad;
    case Verdict::same: return axis;
    case Verdict::unsure: break;
  }
  return caution;
}

const Theme& theme() {
  static const Theme light = make_light_theme();
  static const Theme dark = make_dark_theme();
  return current_theme_kind == ThemeKind::dark ? dark : light;
}

void set_theme(ThemeKind kind) {
  // Fusion is the one style that follows a palette on every desktop.
  if (QApplication::style()->name() != "fusion") QApplication::setStyle("fusion");
  ensure_application_font();
  current_theme_kind = kind;
  const QPalette palette = application_palette(theme());
  QApplication::setPalette(palette);
  QToolTip::setPalette(palette);
  emit theme_events().changed();
}

ThemeKind desktop_theme_kind() {
  return QApplication::palette().color(QPalette::Window).lightness() < 128 ? ThemeKind::dark
                                                                           : ThemeKind::light;
}

std::optional<std::size_t> offset_type_style(std::string_view value) {
  // The baseline gets the neutral grey.
  if (value == "I32") return Theme::palette_size - 1;
  if (value == "U32") return 0;
  if (value == "I64") return 1;
  if (value == "U64") return 2;
  return std::nullopt;
}

QColor blend(const QColor& from, const QColor& to, double fraction) {
  const auto mix = [&](int a, int b) { return qRound(a + (b - a) * std::clamp(fraction, 0.0, 1.0)); };
  return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor text_color_on(const QColor& fill) {
  const double brightness = 0.299 * fill.red() + 0.587 * fill.green() + 0.114 * fill.blue();
  return brightness > 128 ? Qt::black : Qt::white;
}

ThemeEvents& theme_events() {
  static ThemeEvents events;
  return events;
}

ScopedTheme::ScopedTheme(ThemeKind kind) : previous_(current_theme_kind) {
  switch_chart_theme(kind);
}

ScopedTheme::~ScopedTheme() {
  switch_chart_theme(previous_);
}

}  // namespace ks
