// Numbers in the spellings that tools, spreadsheets and locales give them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ks {

/// A number respelled with a decimal point and no digit groups: "12,5" gives "12.5", and both
/// "1.234,5" and "1,234.5" give "1234.5". A lone comma is a decimal comma. Other text is unchanged.
std::string with_decimal_point(std::string_view text);

/// A finite number, with a decimal point or a decimal comma.
std::optional<double> parse_decimal(std::string_view text);

/// True for "1,234", which is 1234 in some countries and 1.234 in others.
bool has_ambiguous_comma(std::string_view text);

}  // namespace ks
