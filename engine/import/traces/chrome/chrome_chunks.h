// Walks a Chrome trace's event list, and finds its way back after an event that is not valid JSON.
#pragma once

#include <memory>
#include <string_view>

#include "engine/import/traces/chrome/chrome_records.h"
#include "engine/import/traces/chunk_reader.h"

namespace ks {

/// The start of the last thing in `text` that looks like an event, or 0.
std::size_t last_chrome_event_start(std::string_view text);

/// Each committed chunk adds to `findings`.
std::unique_ptr<ChunkParser> make_chrome_parser(ChromeFindings& findings, const XlaTracks& xla);

/// From the start of an event list, where XLA names all its tracks. Empty for another tool's trace.
XlaTracks find_xla_tracks(std::string_view events);

}  // namespace ks
