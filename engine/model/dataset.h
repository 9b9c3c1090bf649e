// Everything known from a run or from files. A batch of new results is itself a small Dataset.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/dispatch_table.h"
#include "engine/model/measurement.h"

namespace ks {

struct Device {
  std::string name;
  std::optional<double> peak_bytes_per_s;  ///< Theoretical, from memory clock and bus width.
  std::optional<double> copy_bytes_per_s;  ///< Measured, counting bytes read plus bytes written.
  std::optional<double> peak_flops_per_s;  ///< Theoretical FP32.

  bool operator==(const Device&) const = default;
};

/// Something that was skipped, assumed or doubted.
struct Warning {
  std::string file;
  std::optional<std::int64_t> line;
  std::string message;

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

  /// In a batch only: its measurement at each key takes the place of an earlier one of the dataset.
  std::map<std::size_t, MeasurementId> replacements;

  /// Adds a batch. Devices merge by name, and a fact that is already known is not repeated.
  void append(const Dataset& batch);
  const Device* find_device(std::string_view name) const;
  bool empty() const { return measurements.empty() && dispatches.empty(); }
};

/// The ids that a batch's measurements get when it is appended to a dataset with `count` measurements.
std::vector<MeasurementId> assign_ids(const Dataset& batch, std::size_t count);

}  // namespace ks
