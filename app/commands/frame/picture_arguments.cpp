#include "app/commands/frame/picture_arguments.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {
namespace {

QSize parse_chart_size(const std::string& text) {
  const std::string lower = to_lower(text);
  const auto sides = split(lower, 'x');
  const auto side = [&](std::size_t i) {
    return sides.size() == 2 ? parse_integer(trim(sides[i])).value_or(0) : 0;
  };
  if (std::min(side(0), side(1)) <= 0 || std::max(side(0), side(1)) > 1'000'000) {
    throw Error(ErrorKind::bad_input, fmt::format("'{}' is not a size such as 1200x700", text));
  }
  return {static_cast<int>(side(0)), static_cast<int>(side(1))};
}

}  // namespace

void add_picture_options(Command& command, ExportOptions& options) {
  command
      .add_parsed(
          "--theme", [&](const std::string& name) { options.theme = parse_theme_kind(name); },
          "The colours (default: light)")
      .one_of({"light", "dark"});
  command
      .add_parsed(
          "--size", [&](const std::string& text) { options.size = parse_chart_size(text); },
          "Width and height in 1/96 inch (default: what the chart needs)")
      .shown_as("WxH");
  command.add("--scale", options.scale, "PNG pixels per unit of size (default: 2)");
}

}  // namespace ks
