// The font built into the program, so that charts look the same everywhere, even on a server with no fonts.
#pragma once

#include <QFont>
#include <cstdint>

namespace ks {

enum class FontRole : std::uint8_t {
  title,   ///< 15 px, bold.
  label,   ///< 12 px: axes, legends and rows.
  strong,  ///< 12 px, bold.
  small,   ///< 11 px: notes on marks.
};

/// Sized in pixels and unhinted, so that text takes the same room on screen, in PNG, in SVG and in PDF.
QFont chart_font(FontRole role = FontRole::label);

}  // namespace ks
