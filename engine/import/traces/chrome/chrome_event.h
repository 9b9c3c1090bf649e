// One entry of a Chrome trace's event list, as views into its text.
#pragma once

#include <string_view>

#include "engine/import/traces/chrome/json_cursor.h"

namespace ks {

/// What an event lacks is empty.
struct ChromeEvent {
  std::string_view phase, category, name, process, thread, start, duration;
  std::string_view arguments;
};

/// The members of "args" that profilers write for GPU work.
struct ChromeArguments {
  std::string_view name, device, stream, correlation, external_id;
  std::string_view grid, block, registers, accumulation_registers, shared_bytes, bytes;
  std::string_view begin_ns, end_ns, dispatch_ns, queue, grid_threads, block_threads, call_id;
  /// Of ONNX Runtime, XLA and rocmProfileData.
  std::string_view grid_x, grid_y, grid_z, block_x, block_y, block_z, details, description;
};

/// After a failure, `event` holds the members before it.
bool parse_chrome_event(JsonCursor& json, ChromeEvent& event);

/// Most events are CPU operations, so arguments are looked into only on demand.
ChromeArguments parse_chrome_arguments(const ChromeEvent& event);

}  // namespace ks
