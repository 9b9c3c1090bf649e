// The light and dark looks, and the one colour-blind-safe palette that every chart uses.
#pragma once

#include <QColor>
#include <QObject>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/model/paired_verdict.h"

namespace ks {

enum class ThemeKind : std::uint8_t { light, dark };

/// "light" or "dark".
std::string_view to_string(ThemeKind kind);
std::optional<ThemeKind> parse_theme_kind(std::string_view name);

struct Theme {
  static constexpr std::size_t palette_size = 8;

  ThemeKind kind = ThemeKind::light;
  QColor background;  ///< Of charts, tables and fields.
  QColor panel;       ///< Of the window around them.
  QColor band;        ///< Every other row or lane.
  QColor grid;
  QColor axis;
  QColor text;
  QColor muted_text;
  QColor accent;  ///< Selection and focus.
  /// These three are also readable as text on the background.
  QColor good;
  QColor bad;
  QColor caution;
  std::array<QColor, palette_size> palette;

  /// Cycles through the palette.
  QColor series_color(std::size_t index) const { return palette[index % palette_size]; }
  QColor verdict_color(Verdict verdict) const;
};

/// The current theme. GUI thread only.
const Theme& theme();
/// Sets the application's style and palette too. Call it once at start-up, after making the application.
void set_theme(ThemeKind kind);
/// What the desktop's own palette looks like. Ask before the first set_theme().
ThemeKind desktop_theme_kind();

/// The palette position that I32, U32, I64 and U64 each have in every chart.
std::optional<std::size_t> offset_type_style(std::string_view value);

/// `from` moved a fraction of the way to `to`. Unlike transparency, it looks the same in every format.
QColor blend(const QColor& from, const QColor& to, double fraction);
/// Black or white, whichever reads better on `fill`.
QColor text_color_on(const QColor& fill);

class ThemeEvents : public QObject {
  Q_OBJECT

 signals:
  void changed();
};

ThemeEvents& theme_events();

/// Charts take another theme for the length of an export. The window's palette stays as it is.
class ScopedTheme {
 public:
  explicit ScopedTheme(ThemeKind kind);
  ScopedTheme(const ScopedTheme&) = delete;
  ScopedTheme& operator=(const ScopedTheme&) = delete;
  ~ScopedTheme();

 private:
  ThemeKind previous_;
};

}  // namespace ks
