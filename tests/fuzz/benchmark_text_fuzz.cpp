// Every benchmark reader, through their one entry. Seed it with tables, console output and JSON.
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "engine/base/error.h"
#include "engine/import/benchmarks/benchmarks.h"

namespace {

bool is_positive_or_unknown(std::optional<double> figure) {
  return !figure || (std::isfinite(*figure) && *figure > 0);
}

bool is_sound(const ks::Measurement& row, const ks::Dataset& data) {
  return !row.benchmark.empty() && (row.device.empty() || data.find_device(row.device) != nullptr) &&
         is_positive_or_unknown(row.time_s) && is_positive_or_unknown(row[ks::bandwidth_metric]) &&
         is_positive_or_unknown(row[ks::item_rate_metric]) &&
         is_positive_or_unknown(row[ks::flop_rate_metric]) &&
         is_positive_or_unknown(row[ks::utilization_metric]) && std::isfinite(row.noise.value_or(0));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  std::optional<ks::Dataset> data;
  try {
    data = ks::read_benchmarks({reinterpret_cast<const char*>(bytes), size}, {}, {});
  } catch (const ks::Error&) {
    return 0;
  }
  if (!data) return 0;
  if (data->format.empty()) std::abort();
  for (const ks::Measurement& row : data->measurements) {
    if (!is_sound(row, *data)) std::abort();
  }
  return 0;
}
