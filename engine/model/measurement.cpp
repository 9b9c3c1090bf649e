#include "engine/model/measurement.h"

#include <array>

#include "engine/base/enum_names.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 2> row_kind_names{"benchmark", "traced_kernel"};
constexpr std::array<std::string_view, 8> outcome_names{"measured",  "wrong",   "does_not_fit", "refused",
                                                        "converted", "skipped", "not_compiled", "crashed"};

}  // namespace

std::string_view to_string(RowKind kind) {
  return row_kind_names.at(static_cast<std::size_t>(kind));
}

std::string_view to_string(Outcome outcome) {
  return outcome_names.at(static_cast<std::size_t>(outcome));
}

std::optional<RowKind> parse_row_kind(std::string_view name) {
  return enum_named<RowKind>(row_kind_names, name);
}

std::optional<Outcome> parse_outcome(std::string_view name) {
  return enum_named<Outcome>(outcome_names, name);
}

std::string row_key(std::string_view benchmark, const Axes& axes) {
  return std::string(benchmark) + "\n" + axes.key();
}

std::string configuration_label(const Measurement& result) {
  std::string label = result.benchmark;
  if (!result.axes.empty()) label += " " + result.axes.label();
  return result.build.empty() ? label : label + " (" + result.build.text + ")";
}

}  // namespace ks
