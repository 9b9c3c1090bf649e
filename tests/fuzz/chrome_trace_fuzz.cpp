// Seed it with the .json files of tests/engine/import/traces/fixtures.
#include <cstdint>

#include "engine/import/traces/chrome/chrome_trace.h"
#include "tests/fuzz/trace_checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ks::fuzz::check_reader(&ks::read_chrome_trace, {reinterpret_cast<const char*>(data), size});
  return 0;
}
