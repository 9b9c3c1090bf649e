// Reads #include lines without a preprocessor, so whatever the conditions around them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks {

struct IncludeLine {
  std::string name;
  bool is_quoted = false;
};

std::vector<IncludeLine> include_lines_in(std::string_view text);

}  // namespace ks
