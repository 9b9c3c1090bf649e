// Parses a stream of records on several cores, with the same result as on one.
//
// The stream is cut into chunks where a record probably ends, and each is parsed on the guess that it
// starts with a record. Results are taken in order. If the chunk before turns out to have ended inside
// a record, the guess was wrong, and the chunk is parsed again behind that record's beginning.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "engine/import/input/input.h"
#include "engine/import/traces/byte_scan.h"
#include "engine/import/traces/trace_builder.h"

namespace ks {

struct ParsedChunk {
  std::size_t consumed = 0;  ///< What follows is an incomplete record, or comes after the records.
  bool finished = false;     ///< The records end here.
};

/// One thread's parser.
class ChunkParser {
 public:
  ChunkParser() = default;
  ChunkParser(const ChunkParser&) = delete;
  ChunkParser& operator=(const ChunkParser&) = delete;
  virtual ~ChunkParser() = default;

  /// Forgets the last parse. `text` is followed by scan_padding, and nothing follows the `last` one.
  virtual ParsedChunk parse(std::string_view text, bool last) = 0;
  /// The lines in `consumed`, which is what the last parse consumed. Some parsers know without counting.
  virtual std::int64_t lines_in(std::string_view consumed) const { return count_lines(consumed); }
  /// Keeps what the last parse found. Called for one chunk at a time, in file order.
  virtual void commit(TraceBuilder& builder, std::int64_t lines_before) = 0;
};

struct ChunkFormat {
  /// Where the last record of this text probably starts.
  std::function<std::size_t(std::string_view)> last_record_start;
  std::function<std::unique_ptr<ChunkParser>()> make_parser;
  std::size_t chunk_bytes = 0;
};

/// Reads until the records end, and leaves what follows them in `input`. `lines` counts the lines read
/// so far. Returns false if the input ended first.
bool read_chunks(Input& input, const ChunkFormat& format, TraceBuilder& builder, std::int64_t& lines);

}  // namespace ks
