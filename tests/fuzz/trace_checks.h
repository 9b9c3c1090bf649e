// What must hold of any trace that is read, however broken its file.
#pragma once

#include <cstdlib>
#include <optional>
#include <string_view>

#include "engine/base/error.h"
#include "engine/import/input/encoding.h"
#include "engine/import/input/input.h"
#include "engine/import/traces/trace.h"

namespace ks::fuzz {

inline void require(bool condition) {
  if (!condition) std::abort();
}

inline void check_rows(const DispatchTable& table) {
  table.for_each([&](const Dispatch& row) {
    require(-max_time <= row.begin && row.begin <= row.end && row.end <= max_time);
    require(index_of(row.name) < table.names.size() && index_of(row.lane) < table.lanes.size());
    require(row.launch == LaunchId::none || index_of(row.launch) < table.launches.size());
  });
  for (const std::string& name : table.names.values()) require(as_utf8(name) == name);
}

/// However the text is cut into chunks, the result must be the same.
template <class Read>
void check_reader(Read read, std::string_view text) {
  const auto read_in_chunks = [&](std::size_t chunk_bytes) -> std::optional<Trace> {
    try {
      Input input({"fuzz", {}, text});
      return read(input, {.chunk_bytes = chunk_bytes});
    } catch (const Error&) {
      return std::nullopt;
    }
  };
  const auto whole = read_in_chunks(8 * text.size() + 8);
  if (!whole) return;
  check_rows(whole->data.dispatches);
  const auto pieces = read_in_chunks(text.size() / 5 + 1);
  if (!pieces) std::abort();
  require(pieces->data.warnings == whole->data.warnings);
  require(pieces->data.dispatches.size() == whole->data.dispatches.size());
  for (std::size_t i = 0; i < whole->data.dispatches.size(); ++i) {
    require(pieces->data.dispatches[i] == whole->data.dispatches[i]);
  }
}

}  // namespace ks::fuzz
