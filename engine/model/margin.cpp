#include "engine/model/margin.h"

#include <fmt/format.h>

#include <optional>

#include "engine/base/duration.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {

Margin parse_margin(std::string_view text) {
  const auto refusal = [&](std::string_view why) {
    return Error(ErrorKind::bad_input,
                 fmt::format("the margin '{}' {}; write it like 2%, 1us or 2%,1us", text, why));
  };
  std::optional<double> percent;
  std::optional<double> seconds;
  const std::string lower = to_lower(text);
  for (std::string_view part : split(lower, ',')) {
    part = trim(part);
    const bool is_time = part.ends_with('s');
    auto& value = is_time ? seconds : percent;
    if (value) throw refusal(is_time ? "has two times" : "has two percentages (the decimal mark is a point)");
    if (part.ends_with('%')) {
      part.remove_suffix(1);
    } else if (!is_time && lower.find(',') != std::string::npos) {
      // Otherwise "0,5us", with a decimal comma, would pass for 0% and 5 µs.
      throw refusal("has a part with no unit");
    }
    value = is_time ? parse_seconds(part) : parse_real(trim(part));
    if (!value) throw refusal("is not a percentage or a time");
    if (*value < 0) throw refusal("is negative");
  }
  if (percent.value_or(0) >= 100) throw refusal("is 100% or more");

  Margin margin;
  if (percent) margin.relative = *percent / 100;
  if (seconds) margin.absolute_s = *seconds;
  return margin;
}

std::string to_string(const Margin& margin) {
  return fmt::format("{:.12g}%,{:.12g}us", margin.relative * 100, margin.absolute_s * 1e6);
}

std::string describe(const Margin& margin) {
  std::string percent = fmt::format("{:g}%", margin.relative * 100);
  const std::string time = fmt::format("{:g} µs", margin.absolute_s * 1e6);
  if (margin.absolute_s == 0) return percent;
  return margin.relative == 0 ? time : percent + " or " + time;
}

Margin recorded_margin(const Dataset& data) {
  Margin margin;
  for (const Fact& fact : data.provenance) {
    if (fact.name != margin_fact) continue;
    try {
      margin = parse_margin(fact.value);
    } catch (const Error&) {
      // Another tool's file may use the name for something else. Every result states the margin it used.
      margin = {};
    }
  }
  return margin;
}

}  // namespace ks
