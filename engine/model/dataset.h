// Everything known from a run or from files. A batch of new results is itself a small Dataset.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/dispatch_table.h"
#include "engine/model/host_events.h"
#include "engine/model/kernel_code.h"
#include "engine/model/measurement.h"
#include "engine/model/metric_track.h"
#include "engine/model/view_settings.h"

namespace ks {

struct Device {
  std::string name;
  std::optional<double> peak_bytes_per_s;  ///< Theoretical, from memory clock and bus width.
  std::optional<double> copy_bytes_per_s;  ///< Measured, counting bytes read plus bytes written.
  std::optional<double> peak_flops_per_s;  ///< Theoretical FP32.

  bool operator==(const Device&) const = default;
};

/// Whether a warning means that a result is missing, and how.
enum class Loss : std::uint8_t {
  none,
  skipped,  ///< The source left it out on purpose, or the line may have been no result.
  failed,   ///< The source reports an error, or the result cannot be read.
};

std::string_view to_string(Loss loss);
std::optional<Loss> parse_loss(std::string_view name);

/// The part that a build plays in a comparison.
enum class Side : std::uint8_t { none, ref, cmp };

/// "ref", "cmp" or "".
std::string_view to_string(Side side);

/// Something that was skipped, assumed or doubted.
struct Warning {
  std::string file;
  std::optional<std::int64_t> line;
  std::string message;
  Loss loss = Loss::none;

  /// "run.csv:14: EndNs is before BeginNs; row skipped".
  std::string text() const;
  bool operator==(const Warning&) const = default;
};

/// One fact about how the data was made, such as {"Driver", "580.159"}.
struct Fact {
  std::string name;
  std::string value;

  bool operator==(const Fact&) const = default;
};

struct Dataset {
  std::string format;  ///< Such as "kscope" or "nvbench-table".
  std::vector<Device> devices;
  std::vector<Measurement> measurements;
  DispatchTable dispatches;
  std::vector<Warning> warnings;
  std::vector<Fact> provenance;
  /// The encoded RunRequest that made this, which `run --resume` continues. Empty for imports.
  std::string run_request;
  /// A label that measurements use need not have a record here.
  std::vector<Build> builds;
  /// The build that the others are compared with. Empty stands for ref_label.
  BuildLabel baseline;
  /// How many of a run's measurements are still to be made. Empty for imports.
  std::optional<std::size_t> pending;
  /// By the name of the view.
  std::map<std::string, ViewSettings> views;
  std::map<KernelKey, KernelCode> kernel_code;
  /// Such as counters. They come and go with their measurement.
  std::map<MeasurementId, KernelMetrics> kernel_metrics;
  /// One for each device and metric.
  std::vector<MetricTrack> tracks;
  /// Its links refer to dispatches by position, so drop dispatches with rewrite_dispatches().
  HostEvents host;
  /// Empty for a run whose builds all share one set of rounds.
  std::map<StageId, Stage> stages;
  std::optional<Bisection> bisection;

  /// In a batch only: its measurement at each key takes the place of an earlier one of the dataset.
  std::map<std::size_t, MeasurementId> replacements;
  /// In a batch only: metrics for measurements of the dataset that have none yet.
  std::map<MeasurementId, KernelMetrics> later_kernel_metrics;

  /// Adds a batch. Devices merge by name, a track continues the one of its name, and a known fact is
  /// not repeated. A build, a stage, a view or a kernel's code replaces the one of its name, as do
  /// `run_request`, `baseline`, `bisection` and `pending` where the batch has them.
  void append(const Dataset& batch);
  const Device* find_device(std::string_view name) const;
  const Build* find_build(const BuildLabel& label) const;
  const BuildLabel& ref_build() const { return baseline.empty() ? ref_label : baseline; }
  Side side_of(const BuildLabel& build) const;
  const BuildLabel& baseline_of(StageId stage) const;
  bool has_stage(StageKind kind) const;
  /// Whether it belongs to the rematch of a ranking, and so repeats a configuration of the race.
  bool is_rematch(const Measurement& measurement) const;
  bool is_complete() const { return pending.value_or(0) == 0; }
  bool empty() const {
    return measurements.empty() && dispatches.empty() && kernel_code.empty() && tracks.empty() &&
           host.events.empty();
  }
};

/// The ids that a batch's measurements get when it is appended to a dataset with `count` measurements.
std::vector<MeasurementId> assign_ids(const Dataset& batch, std::size_t count);

}  // namespace ks
