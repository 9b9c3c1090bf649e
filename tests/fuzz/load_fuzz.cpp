// The whole way in: decompression, encodings, recognition, databases and the time window. Seed it with
// tests/engine/import/traces/fixtures, compressed copies of them, and databases made from the .sql files.
#include <cstdint>

#include "engine/import/load.h"
#include "tests/fuzz/trace_checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ks::LoadOptions options;
  if (size % 4 == 1) options.from = static_cast<ks::Nanoseconds>(size);
  try {
    const ks::Dataset loaded = ks::load_text({reinterpret_cast<const char*>(data), size}, "fuzz", options);
    ks::fuzz::check_rows(loaded.dispatches);
    loaded.dispatches.for_each(
        [](const ks::Dispatch& row) { ks::fuzz::require(!ks::awaits_call(row.queued)); });
  } catch (const ks::Error& error) {
    ks::fuzz::require(error.kind() == ks::ErrorKind::bad_input);
  }
  return 0;
}
