#include "engine/model/backend_kind.h"

#include "engine/base/enum_names.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, all_backends.size()> backend_spellings{"cuda", "hip", "host"};

}  // namespace

std::string_view to_string(BackendKind backend) {
  return backend_spellings.at(static_cast<std::size_t>(backend));
}

std::string_view backend_name(std::optional<BackendKind> backend) {
  return backend ? to_string(*backend) : "";
}

std::vector<std::string> backend_names(const std::vector<BackendKind>& backends) {
  std::vector<std::string> names;
  names.reserve(backends.size());
  for (const BackendKind backend : backends) names.emplace_back(to_string(backend));
  return names;
}

std::optional<BackendKind> parse_backend(std::string_view name) {
  return enum_named<BackendKind>(backend_spellings, name);
}

}  // namespace ks
