#include "engine/analysis/tables/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"

namespace ks {

std::string elide(std::string_view text, std::size_t max_length) {
  if (length_in_characters(text) <= max_length) return std::string(text);
  if (max_length == 0) return {};
  std::size_t end = 0;
  for (std::size_t seen = 0; !starts_character(text[end]) || ++seen < max_length;) ++end;
  return std::string(text.substr(0, end)) + "…";
}

std::string first_line_of(std::string_view text) {
  text = trim(text);
  return std::string(trim(text.substr(0, text.find('\n'))));
}

std::string list_in_words(const std::vector<std::string>& items, std::size_t limit) {
  if (items.size() < 2) return join(items, "");
  const std::size_t first_count = std::min(items.size(), limit) - 1;
  const std::string last =
      items.size() > limit ? fmt::format("{} more", items.size() - first_count) : items.back();
  return join({items.begin(), items.begin() + static_cast<std::ptrdiff_t>(first_count)}, ", ") + " and " +
         last;
}

}  // namespace ks
