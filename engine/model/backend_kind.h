// The back ends that a workload can be measured on.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

enum class BackendKind : std::uint8_t { cuda, hip, host };

/// In order of preference.
inline constexpr std::array all_backends{BackendKind::cuda, BackendKind::hip, BackendKind::host};
/// What users write to leave the choice to the runner.
inline constexpr std::string_view automatic_backend = "auto";

/// "cuda", "hip" or "host".
std::string_view to_string(BackendKind backend);
/// Empty for none.
std::string_view backend_name(std::optional<BackendKind> backend);
std::vector<std::string> backend_names(const std::vector<BackendKind>& backends = {all_backends.begin(),
                                                                                   all_backends.end()});
std::optional<BackendKind> parse_backend(std::string_view name);

}  // namespace ks
