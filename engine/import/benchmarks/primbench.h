// primbench, which rocPRIM, hipCUB and rocRAND now use: one record for each specialization of an algorithm.
#pragma once

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/json_value.h"

namespace ks::benchmarks {

inline constexpr const char* noise_timeout_note = "timed out before the noise settled";

/// False if the document is not primbench's.
bool read_primbench_json(const JsonValue& root, Collector& results);

}  // namespace ks::benchmarks
