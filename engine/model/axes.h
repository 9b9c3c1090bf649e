// The named values that tell one configuration of a benchmark from another.
#pragma once

#include <compare>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

struct AxisValue {
  std::string name;
  std::string value;

  bool operator==(const AxisValue&) const = default;
};

/// Keeps the order in which axes were set, for display. Equality and key() ignore that order.
class Axes {
 public:
  Axes() = default;
  Axes(std::initializer_list<AxisValue> values) : values_(values) {}

  void set(std::string_view name, std::string value);
  std::optional<std::string_view> find(std::string_view name) const;
  Axes without(std::string_view name) const;

  /// The same text for equal axes, for use in maps.
  std::string key() const;
  /// "T=I32 Elements=2^20".
  std::string label() const;

  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }
  std::size_t size() const { return values_.size(); }
  bool empty() const { return values_.empty(); }
  bool operator==(const Axes& other) const { return key() == other.key(); }

 private:
  std::vector<AxisValue> values_;
};

/// Drops nvbench's {ct} and {io} marks.
std::string canonical_axis_name(std::string_view name);
/// One spelling per value, so that runs and files match: "2^16 = 65536" and "2^16" give "65536",
/// "u32" gives "U32", "TRUE" gives "true", and "0.5440" gives "0.544".
std::string canonical_axis_value(std::string_view value);
/// For people: a power of two from 2^16 up is shown as one.
std::string display_axis_value(std::string_view value);
/// Numbers by size, then element types (I8 to C64; I32, U32, I64, U64), then the rest alphabetically.
bool axis_value_less(std::string_view a, std::string_view b);

}  // namespace ks
