#include "engine/catalog/include_lines.h"

#include "engine/base/text.h"

namespace ks {

std::vector<IncludeLine> include_lines_in(std::string_view text) {
  std::vector<IncludeLine> includes;
  for (std::string_view line : split(text, '\n')) {
    const auto take = [&](std::string_view word) {
      line = trim(line);
      if (!line.starts_with(word)) return false;
      line.remove_prefix(word.size());
      return true;
    };
    if (!take("#") || !take("include")) continue;
    const bool is_quoted = take("\"");
    if (is_quoted || take("<"))
      includes.push_back({std::string(line.substr(0, line.find_first_of("\">"))), is_quoted});
  }
  return includes;
}

}  // namespace ks
