// The result of one configuration of one benchmark, on one side of a comparison.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/axes.h"

namespace ks {

/// A position in Dataset::measurements.
enum class MeasurementId : std::uint32_t { none = UINT32_MAX };

enum class Side : std::uint8_t { none, ref, cmp };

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

/// The names used in files and JSON: "ref", "cmp" or ""; "measured", "does_not_fit" and so on.
std::string_view to_string(Side side);
std::string_view to_string(Outcome outcome);
std::optional<Side> parse_side(std::string_view name);
std::optional<Outcome> parse_outcome(std::string_view name);

/// What is unknown is empty, never 0. Only a `measured` outcome has a time.
struct Measurement {
  std::string benchmark;
  std::string device;   ///< The name of an entry in Dataset::devices, where the source names one.
  std::string backend;  ///< "cuda", "hip" or "host" for own runs.
  Side side = Side::none;
  Axes axes;

  Outcome outcome = Outcome::measured;
  /// Why there is no time, or what touched this one, such as throttling.
  std::string note;
  std::optional<bool> verified;

  std::optional<double> time_s;
  std::optional<double> noise;  ///< Relative standard deviation of the samples.
  std::optional<std::int64_t> sample_count;
  std::vector<double> samples_s;
  /// Own runs only: one time per interleaved round. Round i of the other side, or of another offset
  /// type, was measured in the same round, so the two may be paired.
  std::vector<double> rounds_s;

  std::optional<double> items_per_s;
  std::optional<double> bytes_per_s;
  std::optional<double> flops_per_s;
  std::optional<double> bandwidth_utilization;  ///< A fraction of the device's theoretical peak.

  /// The status that an imported compare table gave this row, such as "FAIL".
  std::string reported;
  /// A digest of the device code that ran. Sides with equal digests ran identical code.
  std::string code_digest;

  bool operator==(const Measurement&) const = default;
};

/// The other outcomes without a time are expected, and are nobody's fault.
inline bool is_failure(const Measurement& result) {
  return result.outcome == Outcome::wrong || result.outcome == Outcome::not_compiled ||
         result.outcome == Outcome::crashed;
}

}  // namespace ks
