// Recognises a profiler's CSV table by its header, and says which column holds what.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/import/traces/trace.h"

namespace ks {

// clang-format off
enum class CsvField : std::uint8_t {
  begin, end, duration, queued, completed,
  kernel_name, name, function, operation, direction, domain, counter_name,
  gpu, agent, source_agent, destination_agent, device, queue, stream, thread, correlation,
  grid_threads_x, grid_threads_y, grid_threads_z, grid_x, grid_y, grid_z, block_x, block_y, block_z,
  registers, accumulation_registers, static_shared, dynamic_shared, bytes,
  result, range_level, calls,
  count_
};
// clang-format on

/// What a table's rows are.
enum class CsvRows : std::uint8_t {
  amd_kernels,
  amd_copies,
  amd_operations,  ///< rocprofv2's HIP activity: kernels, copies and fills.
  amd_calls,       ///< API calls and ROCTX ranges.
  nvidia_gpu,      ///< Kernels, copies and memsets, told apart by name.
  nvidia_calls,
  nvidia_ranges,
};

struct CsvColumn {
  static constexpr std::size_t absent = SIZE_MAX;

  std::size_t index = absent;
  std::string title;
  /// As printed, such as "ms" or "KB". Empty where the file gives none.
  std::string unit;
};

struct CsvLayout {
  std::string_view format;
  std::string_view advice;
  CsvRows rows{};
  TraceClock clock{};

  char separator = ',';
  /// Where each cell begins, in a table that is aligned under a dashed rule and has no separator.
  std::vector<std::size_t> cell_starts;
  std::vector<std::string> header;
  std::array<CsvColumn, static_cast<std::size_t>(CsvField::count_)> columns;

  const CsvColumn& operator[](CsvField field) const { return columns[static_cast<std::size_t>(field)]; }
  bool has(CsvField field) const { return (*this)[field].index != CsvColumn::absent; }
  bool is_nvprof() const { return format == "nvprof-csv"; }
};

/// The layout, if this line is the header of a trace. The line `below` may be a rule that marks the columns.
std::optional<CsvLayout> parse_csv_header(std::string_view line, std::string_view below = {});

/// nvprof prints units in a row of their own. Returns false if `line` is not that row.
bool take_unit_row(CsvLayout& layout, std::string_view line);

/// If this line heads a profiler's table that has no timestamps: what it holds, and how to record a trace.
std::optional<std::string> explain_csv_header(std::string_view line);

}  // namespace ks
