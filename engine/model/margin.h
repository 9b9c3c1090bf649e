// A margin as people type it, and as a paired run records it.
#pragma once

#include <string>
#include <string_view>

#include "engine/model/dataset.h"
#include "engine/model/paired_verdict.h"

namespace ks {

/// The provenance fact that holds to_string() of the margin by which a paired run stopped.
inline constexpr std::string_view margin_fact = "Margin";

/// Reads "2%", "1us" and "2%,1us". A bare number is a percentage, and a part that is left out keeps its
/// default. Throws Error.
Margin parse_margin(std::string_view text);
/// "1%,0.5us", which parse_margin() reads back.
std::string to_string(const Margin& margin);
/// For people: "1% or 0.5 µs".
std::string describe(const Margin& margin);

/// The last margin that the data records, or the default.
Margin recorded_margin(const Dataset& data);

}  // namespace ks
