#include "engine/runner/nvbench/declarations.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "engine/base/text.h"
#include "engine/catalog/axis_option.h"
#include "engine/runner/workload.h"

namespace ks {
namespace {

class DeclarationReader final : public nvbench_abi::Listener {
 public:
  std::vector<DeclaredBenchmark> benchmarks;

  void add_benchmark(const char* name, const char* file, int line, const char* mistake) override {
    require_values();
    benchmarks.push_back({name, benchmarks.size(), line});
    file_ = file;
    if (*mistake != '\0') refuse(mistake);
  }

  void add_axis(const char* name, nvbench_abi::AxisKind kind) override {
    using Kind = AxisSpec::Kind;
    constexpr std::array kinds{Kind::type, Kind::integer, Kind::real, Kind::choice};
    AxisSpec spec{canonical_axis_name(name), kinds.at(static_cast<std::size_t>(kind))};
    auto& axes = benchmarks.back().axes;
    if (std::ranges::any_of(axes, [&](const DeclaredAxis& axis) { return axis.spec.name == spec.name; }))
      refuse("two axes are named " + spec.name);
    axes.push_back({std::move(spec)});
  }

  void add_value(const char* text) override {
    auto& [spec, spellings] = benchmarks.back().axes.back();
    // Fifteen digits hide the rounding in a sum such as 0.1 + 0.2.
    const auto real = spec.kind == AxisSpec::Kind::real ? parse_real(text) : std::nullopt;
    const std::string value = canonical_axis_value(
        real ? parse_axis_value(spec, fmt::format("{:.15g}", *real)).value_or(text) : text);
    if (std::ranges::count(spec.values, value) > 0) {
      if (spec.kind != AxisSpec::Kind::type && std::ranges::count(spellings, text) > 0) return;
      refuse(fmt::format("two values of the axis {} are both called {}", spec.name, value));
    }
    spec.values.push_back(value);
    spec.host_values.push_back(value);
    spellings.emplace_back(text);
  }

  void require_values() const {
    if (benchmarks.empty()) return;
    for (const DeclaredAxis& axis : benchmarks.back().axes) {
      if (axis.spellings.empty()) refuse(fmt::format("the axis {} has no values", axis.spec.name));
    }
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw Error(ErrorKind::bad_input, fmt::format("{}:{}: {}", file_, benchmarks.back().line, cause));
  }

  std::string file_;
};

/// The count is part of the name, so that adding one cannot pair a benchmark with its neighbour.
void number_repeated_names(std::vector<DeclaredBenchmark>& benchmarks) {
  std::map<std::string, std::vector<DeclaredBenchmark*>> by_name;
  for (DeclaredBenchmark& benchmark : benchmarks) by_name[benchmark.name].push_back(&benchmark);
  for (const auto& [name, all] : by_name) {
    for (std::size_t i = 0; all.size() > 1 && i < all.size(); ++i)
      all[i]->name = fmt::format("{} ({} of {})", name, i + 1, all.size());
  }
}

std::optional<std::size_t> position_of_value(const AxisSpec& axis, const Axes& values) {
  const auto found = std::ranges::find(axis.values, values.find(axis.name));
  return found == axis.values.end() ? std::nullopt : std::optional<std::size_t>(found - axis.values.begin());
}

}  // namespace

std::optional<std::size_t> DeclaredBenchmark::type_combination(const Axes& values) const {
  std::size_t combination = 0;
  for (const DeclaredAxis& axis : axes) {
    if (axis.spec.kind != AxisSpec::Kind::type) continue;
    const auto own = position_of_value(axis.spec, values);
    if (!own) return std::nullopt;
    combination = combination * axis.spellings.size() + *own;
  }
  return combination;
}

std::vector<std::string> DeclaredBenchmark::arguments(const Axes& values) const {
  const auto lacking = [](const std::string& what) {
    return NoTime{Outcome::skipped, "this build has " + what};
  };
  for (const AxisValue& value : values) {
    if (std::ranges::none_of(axes, [&](const DeclaredAxis& axis) { return axis.spec.name == value.name; }))
      throw lacking("no axis " + value.name);
  }
  std::vector<std::string> result;
  for (const auto& [spec, spellings] : axes) {
    const auto value = values.find(spec.name);
    if (!value) throw lacking("a further axis, " + spec.name);
    const auto listed = position_of_value(spec, values);
    const auto number = spec.is_numeric() ? parse_axis_value(spec, *value) : std::nullopt;
    if (!listed && !number) throw lacking(fmt::format("no {}={}", spec.name, *value));
    result.push_back(listed ? spellings[*listed] : number.value_or(""));
  }
  return result;
}

std::vector<DeclaredBenchmark> read_declarations(nvbench_abi::Module& module) {
  DeclarationReader reader;
  module.describe(reader);
  reader.require_values();
  number_repeated_names(reader.benchmarks);
  return std::move(reader.benchmarks);
}

}  // namespace ks
