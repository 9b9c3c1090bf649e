#include "engine/protocol/messages.h"

#include <fmt/format.h>

#include "engine/base/text.h"

namespace ks::protocol {

std::string Devices::reasons() const {
  std::vector<std::string> parts;
  parts.reserve(missing.size());
  for (const auto& [backend, reason] : missing)
    parts.push_back(fmt::format("{}: {}", to_string(backend), reason));
  return join(parts, "; ");
}

}  // namespace ks::protocol
