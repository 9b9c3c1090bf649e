#include "engine/import/traces/chrome/json_cursor.h"

namespace ks {

[[gnu::flatten]] bool JsonCursor::skip_container() {
  if (*at_ == '[') return array([this] { return skip_value(); });
  return object([this](std::string_view) { return skip_value(); });
}

}  // namespace ks
