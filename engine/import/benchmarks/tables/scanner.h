// Finds tables among prose and logs, and hands each to the format that knows its header.
#pragma once

#include <span>

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/tables/lines.h"
#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

enum class HeaderUse : std::uint8_t {
  /// A header after other text starts a new table, with its own benchmark name.
  once_per_table,
  before_every_row,
};

struct TableFormat {
  bool (*knows)(const Header&);
  void (*read)(const TextTable&, Collector&);
  HeaderUse header_use = HeaderUse::once_per_table;
};

void read_tables(std::span<const Line> lines, std::span<const TableFormat> formats, Collector& results);

}  // namespace ks::benchmarks
