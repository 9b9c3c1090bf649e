// The colours that a user gives a chart's series, as ViewSettings::colors spells them.
#pragma once

#include <QColor>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

/// Something that a chart gives a colour: a series, a value of an axis or a verdict.
struct ColorKey {
  std::string name;
  QColor color;
};

/// Those given by position have no name. Throws an Error for what is no colour.
std::vector<ColorKey> parse_colors(std::string_view text);
/// `keys`, with the chosen colours in place of their own.
std::vector<ColorKey> with_colors(std::vector<ColorKey> keys, const std::vector<ColorKey>& chosen);
/// Whether a name in a list of colours stands for this key. "I64" does for "OffsetT=I64".
bool names_color_key(std::string_view name, const ColorKey& key);
/// `text`, changed to give this key its colour.
std::string add_color(std::string_view text, const ColorKey& key);

}  // namespace ks
