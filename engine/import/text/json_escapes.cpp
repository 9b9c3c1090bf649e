#include "engine/import/text/json_escapes.h"

#include <nlohmann/json.hpp>

namespace ks {

std::string unescape_json(std::string_view raw) {
  if (raw.find('\\') == std::string_view::npos) return std::string(raw);
  const auto text = nlohmann::json::parse('"' + std::string(raw) + '"', nullptr, false);
  return text.is_string() ? text.get<std::string>() : std::string(raw);
}

}  // namespace ks
