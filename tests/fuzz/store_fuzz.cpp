// Fuzzes the .kscope reader with whole databases, and the unpacking of dispatches with any other bytes.
// As a seed, shrink the checked-in file: sqlite3 COPY 'PRAGMA page_size = 512; VACUUM'
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "engine/analysis/timeline/sampling.h"
#include "engine/analysis/timeline/sketch.h"
#include "engine/base/error.h"
#include "engine/sqlite/header.h"
#include "engine/store/dispatch_block.h"
#include "engine/store/sketch_table.h"
#include "engine/store/store.h"

namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

void read_database(std::string_view bytes) {
  try {
    const ks::Dataset data =
        ks::read_store(ks::sqlite::Database::open_untrusted_bytes(std::string(bytes), "fuzz"));
    data.dispatches.for_each([](const ks::Dispatch& row) { require(ks::store::has_possible_times(row)); });
    // Appending follows every id.
    ks::Dataset().append(data);
  } catch (const ks::Error&) {
    // A refusal is the right answer to most inputs.
  }
}

void sample_stored_sketch(std::string_view bytes) {
  try {
    const auto sketch = ks::restore_sketch(
        ks::store::read_sketch(ks::sqlite::Database::open_untrusted_bytes(std::string(bytes), "fuzz")));
    if (!sketch) return;
    const ks::TimelineIndex& index = sketch->index();
    const ks::DispatchTable& table = sketch->data().dispatches;
    table.for_each([](const ks::Dispatch& row) { require(ks::store::has_possible_times(row)); });
    const auto whole = ks::Viewport::fitting(index.extent());
    std::vector<ks::Mark> marks;
    for (const std::size_t device : index.device_order()) {
      for (const auto counter : {ks::Counter::busy, ks::Counter::bandwidth, ks::Counter::latency}) {
        for (const double value : sample_counter(index, table, device, counter, whole, 50))
          require(std::isfinite(value));
      }
      for (const ks::LaneId lane : index.devices()[device].lanes) {
        for (const ks::Track& track : index.tracks(lane)) sample_marks(track, table, whole, 50, marks);
      }
    }
  } catch (const ks::Error&) {
    // As above.
  }
}

void unpack_and_repack(std::string_view bytes) {
  ks::store::DispatchBlock block;
  auto& [origin, widths] = block.layout;
  if (bytes.size() < sizeof origin + widths.size()) return;
  std::memcpy(&origin, bytes.data(), sizeof origin);
  for (std::size_t i = 0; i < widths.size(); ++i) {
    widths[i] =
        static_cast<unsigned char>(bytes[sizeof origin + i]) % (ks::store::BlockLayout::widest_field + 1);
  }
  block.records = bytes.substr(sizeof origin + widths.size());

  constexpr ks::store::IdCounts counts{900, 90, 9, 9000};
  std::vector<ks::Dispatch> rows;
  if (!unpack_dispatches(block, counts, rows)) return;
  for (const ks::Dispatch& row : rows) require(ks::store::has_possible_times(row));
  std::vector<ks::Dispatch> again;
  require(unpack_dispatches(ks::store::pack_dispatches(rows), counts, again) && again == rows);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (bytes.starts_with(ks::sqlite::magic)) {
    read_database(bytes);
    sample_stored_sketch(bytes);
  } else {
    unpack_and_repack(bytes);
  }
  return 0;
}
