// All that is known of one kernel on one side, from its launches and from its code.
#pragma once

#include <map>
#include <optional>

#include "engine/analysis/causes/assembly.h"
#include "engine/analysis/causes/occupancy.h"
#include "engine/analysis/compare/kernel_pairs.h"
#include "engine/model/counter_metrics.h"
#include "engine/model/dataset.h"

namespace ks {

/// What is unknown is empty.
struct KernelFigures {
  /// Its count is 0 where the kernel was compiled and not run.
  KernelUse use;
  std::string digest;
  SharedText assembly;
  std::optional<double> blocks;
  /// Of a launch, or else the launch bound.
  std::optional<double> threads;
  /// The row's Elements over all the threads, where that is near a whole number.
  std::optional<double> items_per_thread;
  std::optional<double> registers;
  std::optional<double> local_bytes;
  std::optional<double> shared_bytes;
  std::optional<Occupancy> occupancy;
  std::optional<InstructionMix> mix;
  /// Of all its launches together, as are the two below.
  Metrics counters;
  /// Its share of the traced sample's DRAM traffic, unless that is in doubt.
  std::optional<double> sampled_bytes;
  std::optional<double> declared_bytes;

  std::optional<double> counted(const CounterSpec& counter) const { return counters[metric_of(counter)]; }
  /// Read and written.
  std::optional<double> counted_bytes() const;
};

/// Reads each listing once.
class FigureReader {
 public:
  explicit FigureReader(const Dataset& data) : data_(data) {}

  KernelFigures read(KernelUse use, const BuildLabel& build, std::optional<double> elements);

 private:
  const Dataset& data_;
  std::map<const KernelCode*, InstructionMix> mixes_;
};

}  // namespace ks
