#include "widgets/theme/color_choice.h"

#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

/// Commas part the list, so a name is written without its own.
std::string listable_name(std::string name) {
  std::erase(name, ',');
  return std::string(trim(name));
}

}  // namespace

std::vector<ColorKey> parse_colors(std::string_view text) {
  std::vector<ColorKey> chosen;
  for (const std::string_view item : split(text, ',')) {
    if (trim(item).empty()) continue;
    const std::size_t equals = item.rfind('=');
    const bool has_name = equals != std::string_view::npos;
    const std::string_view spelling = trim(has_name ? item.substr(equals + 1) : item);
    const QColor color(to_qt(spelling));
    if (!color.isValid() || color.alpha() < 255) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("'{}' is not a colour such as teal or #d55e00", printable(spelling)));
    }
    chosen.push_back({std::string(has_name ? trim(item.substr(0, equals)) : ""), color});
  }
  return chosen;
}

bool names_color_key(std::string_view name, const ColorKey& key) {
  const std::string whole = listable_name(key.name);
  return equals_ignoring_case(name, whole) || equals_ignoring_case(name, whole.substr(whole.find('=') + 1));
}

std::vector<ColorKey> with_colors(std::vector<ColorKey> keys, const std::vector<ColorKey>& chosen) {
  std::size_t position = 0;
  for (const auto& [name, color] : chosen) {
    if (name.empty()) {
      if (position < keys.size()) keys[position++].color = color;
      continue;
    }
    for (ColorKey& key : keys) {
      if (names_color_key(name, key)) key.color = color;
    }
  }
  return keys;
}

std::string add_color(std::string_view text, const ColorKey& key) {
  const std::string start = listable_name(key.name) + "=";
  std::vector<std::string> items;
  for (const std::string_view item : split(text, ',')) {
    if (!item.empty() && !item.starts_with(start)) items.emplace_back(item);
  }
  items.push_back(start + key.color.name().toStdString());
  return join(items, ",");
}

}  // namespace ks
