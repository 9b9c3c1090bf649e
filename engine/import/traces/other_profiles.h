// Knows the profiles that cannot be read, so that a refusal names the tool that wrote one.
#pragma once

#include <optional>
#include <string_view>

namespace ks {

/// What the file is, and what to open in its place.
std::optional<std::string_view> explain_other_profile(std::string_view head);

}  // namespace ks
