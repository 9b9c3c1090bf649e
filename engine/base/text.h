// Small string helpers. Letter case is ASCII only, so results never depend on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

std::string_view trim(std::string_view text);
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);
bool contains_ignoring_case(std::string_view text, std::string_view part);

/// Both take UTF-8.
bool starts_character(char byte);
std::size_t length_in_characters(std::string_view text);

/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// "1 row", "2,048 rows".
std::string count_of(std::size_t count, std::string_view noun);

/// The whole text must be the number.
std::optional<std::int64_t> parse_integer(std::string_view text);
/// The whole text must be the number, and it must be finite.
std::optional<double> parse_real(std::string_view text);

/// A finite number and the text after it.
struct Quantity {
  double number = 0;
  std::string_view unit;
};

std::optional<Quantity> parse_quantity(std::string_view text);

}  // namespace ks
