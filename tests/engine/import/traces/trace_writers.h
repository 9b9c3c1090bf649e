// Writes the same made-up kernels in each trace format, as its producer would.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/import/formats.h"

namespace ks::test {

struct WrittenKernel {
  std::string name;
  Nanoseconds begin = 0;
  Nanoseconds end = 0;

  bool operator==(const WrittenKernel&) const = default;
};

/// Unsorted, at epoch times, with names that hold separators, quotes and look-alikes of events.
std::vector<WrittenKernel> random_kernels(std::uint64_t seed, std::size_t count);
std::vector<WrittenKernel> kernels_in(const Dataset& data);

struct TraceWriter {
  std::string name;
  /// The seed picks among spellings that must not matter: separator, column order, quoting, line ends.
  std::string (*write)(const std::vector<WrittenKernel>& kernels, std::uint64_t seed);
  std::optional<Trace> (*read)(Input&, const TraceOptions&);
};

std::vector<TraceWriter> trace_writers();

}  // namespace ks::test
