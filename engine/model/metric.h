// Named quantities with units, and the set of them that a measurement or a kernel has.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

namespace ks {

/// A declared figure rests on what the benchmark claims to do, and a measured one on a clock, a hardware
/// counter or the compiled code.
enum class MetricSource : std::uint8_t { declared, measured };

std::string_view to_string(MetricSource source);
std::optional<MetricSource> parse_metric_source(std::string_view name);

/// There is one object for each metric, so metrics compare by address. Use a constant below or
/// metric_named(), and never a copy.
struct Metric {
  std::string_view name;
  std::string_view unit;
  MetricSource source;
  /// For headings.
  std::string_view title;

  bool operator==(const Metric& other) const { return this == &other; }
};

inline constexpr Metric time_metric{"time", "s", MetricSource::measured, "Time"};
inline constexpr Metric item_rate_metric{"items", "items/s", MetricSource::declared, "Item rate"};
inline constexpr Metric bandwidth_metric{"bandwidth", "B/s", MetricSource::declared, "Bandwidth"};
inline constexpr Metric flop_rate_metric{"flops", "FLOP/s", MetricSource::declared, "Arithmetic rate"};
/// The bandwidth as a fraction of the device's theoretical peak.
inline constexpr Metric utilization_metric{"utilization", "fraction", MetricSource::declared,
                                           "Bandwidth utilization"};

/// One of the constants, or else a metric that lasts as long as the program. Safe from several threads.
const Metric& metric_named(std::string_view name, std::string_view unit, MetricSource source);

struct MetricValue {
  const Metric* metric = nullptr;
  double value = 0;

  bool operator==(const MetricValue&) const = default;
};

/// Ordered by name, unit and source. What is unknown is absent, never 0.
class Metrics {
 public:
  Metrics() = default;
  Metrics(std::initializer_list<MetricValue> values);

  std::optional<double> operator[](const Metric& metric) const;
  /// An empty value removes the metric.
  void set(const Metric& metric, std::optional<double> value);

  /// Replaces each value by `change(value)`, which may be empty.
  template <class Change>
  void transform(Change change) {
    for (const auto& [metric, value] : std::vector(values_)) set(*metric, change(value));
  }

  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }
  bool empty() const { return values_.empty(); }
  bool operator==(const Metrics&) const = default;

 private:
  std::vector<MetricValue> values_;
};

}  // namespace ks
