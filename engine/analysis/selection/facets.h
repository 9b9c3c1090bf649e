// The facets that measurements can be told apart by: their axes, and also their benchmark, device and build.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/facet_names.h"
#include "engine/model/measurement.h"

namespace ks {

inline constexpr std::string_view offset_axis = "OffsetT";
/// An ordinary axis, which load() adds where nothing else tells the results of two files apart.
inline constexpr std::string_view file_facet = "File";

using MeasurementRefs = std::vector<const Measurement*>;

/// One way in which some rows differ, be they measurements or the rows of a comparison.
struct Facet {
  static constexpr std::uint32_t absent = UINT32_MAX;

  std::string name;
  std::vector<std::string> values;  ///< In the order of axis_value_less(), or as they came for names.
  bool is_numeric = false;
  FacetSource source = FacetSource::axis;
  /// For each row, the position of its value, or `absent` where it has none.
  std::vector<std::uint32_t> positions;

  bool varies() const { return values.size() > 1; }
  /// The value at a position, for people.
  std::string label(std::size_t position) const;
};

MeasurementRefs refs_to(const std::vector<Measurement>& measurements);
/// An axis wins over a benchmark, device or build of the same name.
std::optional<std::string_view> facet_value(const Measurement& measurement, std::string_view name);
/// The axes in order of appearance, then benchmark, device and build where they vary.
std::vector<Facet> facets_of(const MeasurementRefs& measurements);
const Facet* find_facet(std::span<const Facet> facets, std::string_view name);
std::vector<std::string> facet_names(std::span<const Facet> facets);

/// The one of `names` that `wanted` spells, in any letter case or by the facet's other name.
std::optional<std::string> spell_facet(std::string_view wanted, const std::vector<std::string>& names);
/// The same, or else throws an Error that lists the names.
std::string match_facet(std::string_view wanted, const std::vector<std::string>& names);
/// The choice that `wanted` spells, in any letter case. Otherwise throws an Error that lists the choices.
std::string match_choice(std::string_view what, std::string_view wanted,
                         const std::vector<std::string>& choices);

/// Whether it has a usable time and is not known to be wrong.
bool has_good_time(const Measurement& measurement);
/// As display_axis_value(), and a size just over a power of two reads "2^32+1000".
std::string display_size(std::string_view value);
/// " on NVIDIA H100", " on the CPU (Xeon)" or " on 3 devices". Empty if no device is named.
std::string on_devices(const MeasurementRefs& measurements);
/// "select_if T=I8 Elements=2^20", with the build and device on a further line.
std::string describe_configuration(const Measurement& measurement);

}  // namespace ks
