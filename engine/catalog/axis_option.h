// Reads the -a option, in our spelling and in nvbench's.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/workload.h"

namespace ks {

struct AxisOption {
  std::string name;
  std::vector<std::string> values;
};

/// "T=I32,I64", "T{ct}=[I32, I64]", "Elements[pow2]=[16,20]" or "Elements[pow2]=[16:28:4]".
AxisOption parse_axis_option(std::string_view text);

/// The canonical spelling, or nothing if the axis cannot take the value. A whole number may be written
/// as 1000000, 1e6, 2^20 or 2^32+1.
std::optional<std::string> parse_axis_value(const AxisSpec& axis, std::string_view text);

/// What the axis can take: "I8, I16, I32" or "any whole number, ...".
std::string describe_axis_values(const AxisSpec& axis);

}  // namespace ks
