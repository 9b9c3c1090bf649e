// The text of a JSON string, from what stands between its quotes.
#pragma once

#include <string>
#include <string_view>

namespace ks {

/// What is no JSON string stays as it is, since some tools write Windows paths unescaped.
std::string unescape_json(std::string_view raw);

}  // namespace ks
