#include "engine/import/traces/csv/csv_row.h"

#include <algorithm>
#include <bit>

#include "engine/base/text.h"
#include "engine/import/limits.h"
#include "engine/import/text/cells.h"
#include "engine/import/traces/byte_scan.h"
#include "engine/import/traces/byte_scan_avx2.h"

namespace ks {
namespace {

constexpr std::size_t most_row_cells = limits::csv_columns + 1;
constexpr std::size_t row_block_bytes = 64;

/// Sets the bits from each opening quote up to its closing one.
std::uint64_t between_quotes(std::uint64_t quotes) {
  quotes ^= quotes << 1U;
  quotes ^= quotes << 2U;
  quotes ^= quotes << 4U;
  quotes ^= quotes << 8U;
  quotes ^= quotes << 16U;
  return quotes ^ quotes << 32U;
}

}  // namespace

RowScan fastest_row_scan() {
#ifdef KS_AVX2
  if (has_avx2()) return RowScan::avx2;
#endif
  return RowScan::portable;
}

CsvRow::CsvRow(char separator, std::size_t columns, RowScan scan)
    : separator_(separator), scan_(scan), columns_(columns), starts_(1 + most_row_cells + row_block_bytes) {}

inline void CsvRow::end_cell(std::size_t position) {
  if (size_ < most_row_cells) starts_[++size_] = static_cast<std::uint32_t>(position + 1);
}

/// Bit i of `ends` ends a cell at `block + i`.
[[gnu::always_inline]] inline void CsvRow::end_cells(std::size_t block, std::uint64_t ends) {
  std::uint32_t* start = &starts_[size_ + 1];
  size_ = std::min(size_ + static_cast<std::size_t>(std::popcount(ends)), most_row_cells);
  // Writing a few starts too many costs less than a mispredicted branch. starts_ has room for them.
  while (ends != 0) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i, ends &= ends - 1) {
      *start++ = static_cast<std::uint32_t>(block + 1) + static_cast<std::uint32_t>(std::countr_zero(ends));
    }
  }
}

template <auto match>
CsvRow::LineEnd CsvRow::scan_line_with(std::string_view text, std::size_t from, bool in_quotes) {
  const char separator = separator_;
  for (std::size_t at = from; at < text.size(); at += row_block_bytes) {
    if (in_quotes) {
      // Skips the rest of a long name. Behind it, blocks fall alike in every row, and branches are predicted.
      const std::uint64_t stops = match(text.data() + at, '"') | match(text.data() + at, '\n');
      if (stops == 0) continue;
      at += static_cast<std::size_t>(std::countr_zero(stops));
    }
    const char* block = text.data() + at;
    const std::uint64_t line_ends = match(block, '\n');
    const std::uint64_t in_line = ~line_ends & (line_ends - 1);
    const std::uint64_t quoted = between_quotes(match(block, '"') & in_line) ^ (in_quotes ? UINT64_MAX : 0);
    in_quotes = quoted >> 63U != 0;
    end_cells(at, match(block, separator) & in_line & ~quoted);
    if (line_ends != 0) return {at + static_cast<std::size_t>(std::countr_zero(line_ends)), in_quotes};
  }
  return {text.size(), in_quotes};
}

#ifdef KS_AVX2
[[KS_AVX2, gnu::flatten]] CsvRow::LineEnd CsvRow::scan_line_avx2(std::string_view text, std::size_t from,
                                                                 bool in_quotes) {
  return scan_line_with<match_64_avx2>(text, from, in_quotes);
}
#endif

CsvRow::LineEnd CsvRow::scan_line(std::string_view text, std::size_t from, bool in_quotes) {
#ifdef KS_AVX2
  if (scan_ == RowScan::avx2) return scan_line_avx2(text, from, in_quotes);
#endif
  return scan_line_with<match_64>(text, from, in_quotes);
}

std::size_t CsvRow::read(std::string_view text, bool last) {
  cells_ = text.data();
  verbatim_ = true;
  size_ = 0;
  const LineEnd first = scan_line(text, 0, false);
  LineEnd end = first;
  // A stray quote must cost one row and not the rest of the file, so a cell spans only a few lines.
  constexpr int most_lines = 32;
  for (lines_ = 1; end.in_quotes && end.position < text.size() && lines_ < most_lines; ++lines_) {
    end = scan_line(text, end.position + 1, true);
  }
  if (end.position == text.size() && !last) return 0;
  end_cell(end.position);

  cut_off_ = first.in_quotes && first.position == text.size();
  const bool trusted = !first.in_quotes || (!end.in_quotes && size_ == columns_);
  if (!trusted || separator_ == ' ') {
    end = first;
    lines_ = 1;
    split_slowly(text.substr(0, end.position));
  }
  return std::min(end.position + 1, text.size());
}

void CsvRow::split_slowly(std::string_view line) {
  rebuilt_.clear();
  size_ = 0;
  for (const std::string& cell :
       cell_starts_.empty() ? split_cells(line, separator_) : split_aligned_cells(line, cell_starts_)) {
    end_cell(rebuilt_.append(cell).size());
    rebuilt_ += separator_;
  }
  cells_ = rebuilt_.data();
  verbatim_ = false;
}

void CsvRow::join_cells(std::size_t column, std::size_t extra) {
  for (std::size_t i = column + 1; i + extra <= size_; ++i) starts_[i] = starts_[i + extra];
  size_ -= extra;
  verbatim_ = false;
}

std::vector<std::string> split_aligned_cells(std::string_view line, const std::vector<std::size_t>& starts) {
  std::vector<std::string> cells;
  std::size_t from = 0;
  for (std::size_t i = 1; i <= starts.size(); ++i) {
    const std::size_t to = i < starts.size() ? std::min(starts[i], line.size()) : line.size();
    cells.emplace_back(trim(line.substr(from, to - from)));
    from = to;
  }
  return cells;
}

std::string undouble_quotes(std::string_view cell) {
  std::string text;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    text += cell[i];
    if (cell.substr(i).starts_with("\"\"")) ++i;
  }
  return text;
}

}  // namespace ks
