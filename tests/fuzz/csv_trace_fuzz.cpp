// Seed it with the .csv files of tests/engine/import/traces/fixtures.
#include <cstdint>

#include "engine/import/traces/csv/csv_trace.h"
#include "tests/fuzz/trace_checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ks::fuzz::check_reader(&ks::read_csv_trace, {reinterpret_cast<const char*>(data), size});
  return 0;
}
