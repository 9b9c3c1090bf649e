// The result of one configuration of one benchmark, for one build.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/axes.h"
#include "engine/model/backend_kind.h"
#include "engine/model/build.h"
#include "engine/model/metric.h"
#include "engine/model/stage.h"

namespace ks {

/// A position in Dataset::measurements.
enum class MeasurementId : std::uint32_t { none = UINT32_MAX };

/// What a row stands for, as its source says.
enum class RowKind : std::uint8_t {
  benchmark,      ///< Its samples repeat one piece of work.
  traced_kernel,  ///< Its samples are a kernel's launches in a trace, in their order.
};

enum class Outcome : std::uint8_t {
  measured,
  wrong,         ///< The output differs from the reference.
  does_not_fit,  ///< The item count is too large for the offset type.
  refused,       ///< The library does not accept this offset type.
  converted,     ///< The library would run another offset type in its place.
  skipped,       ///< Too large for the device, or not offered by this back end.
  not_compiled,
  crashed,  ///< A kernel fault, a hang, or the death of the runner.
};

/// The names used in files and JSON: "traced_kernel"; "measured", "does_not_fit" and so on.
std::string_view to_string(RowKind kind);
std::string_view to_string(Outcome outcome);
std::optional<RowKind> parse_row_kind(std::string_view name);
std::optional<Outcome> parse_outcome(std::string_view name);

/// What is unknown is empty, never 0. Only a `measured` outcome has a time.
struct Measurement {
  std::string benchmark;
  std::string device;  ///< The name of an entry in Dataset::devices, where the source names one.
  std::optional<BackendKind> backend;  ///< For own runs.
  BuildLabel build;
  Axes axes;

  Outcome outcome = Outcome::measured;
  /// Why there is no time, or what touched this one, such as throttling.
  std::string note;
  std::optional<bool> verified;

  std::optional<double> time_s;
  std::optional<double> noise;  ///< Relative standard deviation of the samples.
  std::optional<std::int64_t> sample_count;
  std::vector<double> samples_s;
  /// Own runs only: one time per interleaved round. Round i of another build, or of another offset
  /// type, was measured in the same round if it is of the same stage, so the two may be paired.
  std::vector<double> rounds_s;

  /// All figures but the time.
  Metrics metrics;

  /// The status that an imported compare table gave this row, such as "FAIL".
  std::string reported;
  /// A digest of the device code that ran. Builds with equal digests ran identical code.
  std::string code_digest;
  /// Why this is not what users of the library run. Such a row is no evidence about the library.
  std::string stand_in;
  /// Skipped because its code and launches are those of the build that it would be compared with.
  bool is_unchanged = false;
  RowKind kind = RowKind::benchmark;
  StageId stage = StageId::first;

  /// The time, or one of `metrics`.
  std::optional<double> operator[](const Metric& metric) const {
    return metric == time_metric ? time_s : metrics[metric];
  }
  bool operator==(const Measurement&) const = default;
};

/// The same text for the same benchmark and axes.
std::string row_key(std::string_view benchmark, const Axes& axes);

/// "select_if T=I8 Elements=2^20 (cmp)".
std::string configuration_label(const Measurement& result);

/// The other outcomes without a time are expected, and are nobody's fault.
inline bool is_failure(const Measurement& result) {
  return result.outcome == Outcome::wrong || result.outcome == Outcome::not_compiled ||
         result.outcome == Outcome::crashed;
}

}  // namespace ks
