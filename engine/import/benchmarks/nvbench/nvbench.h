// nvbench's JSON.
#pragma once

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/json_value.h"

namespace ks::benchmarks {

/// False if the document is not nvbench's.
bool read_nvbench_json(const JsonValue& root, Collector& results);

}  // namespace ks::benchmarks
