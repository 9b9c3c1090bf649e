// The names under which a measurement's benchmark, device and build work as axes do.
#pragma once

#include <cstdint>
#include <string_view>

namespace ks {

inline constexpr std::string_view benchmark_facet = "Benchmark";
inline constexpr std::string_view device_facet = "Device";
/// Accepted in place of `device_facet`.
inline constexpr std::string_view gpu_facet = "GPU";
inline constexpr std::string_view build_facet = "Build";
/// What `build_facet` is called where the only builds are Ref and Cmp. Either name is always accepted.
inline constexpr std::string_view side_facet = "Side";

enum class FacetSource : std::uint8_t { axis, benchmark, device, build };

/// What a name stands for, in any letter case, where no axis has that name.
FacetSource facet_source(std::string_view name);

}  // namespace ks
