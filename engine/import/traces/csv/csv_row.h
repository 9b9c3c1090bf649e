// Finds the cells of one CSV row without copying them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

/// Both ends are included.
struct CsvColumnRange {
  std::size_t first = SIZE_MAX;
  std::size_t last = 0;
};

enum class RowScan : std::uint8_t { portable, avx2 };

/// The fastest that this processor can run.
RowScan fastest_row_scan();

class CsvRow {
 public:
  /// `columns` is the header's count, which decides whether an open quote continues on the next line.
  CsvRow(char separator, std::size_t columns, RowScan scan = fastest_row_scan());

  /// For a table with no separator, whose cells begin at these positions.
  void align_cells_at(std::vector<std::size_t> starts) { cell_starts_ = std::move(starts); }

  /// Reads the row that opens `text`, which must be padded, and returns its length with the line end.
  /// Returns 0 if the row may go on past a text that is not the `last`.
  std::size_t read(std::string_view text, bool last);

  /// More than 1 where a quoted cell holds line breaks.
  int lines() const { return lines_; }
  /// The text ends inside a quoted cell of this row.
  bool cut_off() const { return cut_off_; }
  /// Where a row has too many, one more than limits::csv_columns.
  std::size_t size() const { return size_; }
  /// Trimmed and without the outer quotes. Inner quotes stay doubled: see undouble_quotes().
  [[gnu::always_inline]] std::string_view operator[](std::size_t column) const {
    const char* begin = cells_ + starts_[column];
    const char* end = cells_ + starts_[column + 1] - 1;
    while (begin < end && static_cast<unsigned char>(*begin) <= ' ') ++begin;
    while (begin < end && static_cast<unsigned char>(end[-1]) <= ' ') --end;
    if (end - begin >= 2 && *begin == '"' && end[-1] == '"') return {begin + 1, end - 1};
    return {begin, end};
  }
  /// These cells as the file has them: where two rows agree in this, they agree in each of the cells.
  /// Empty if the row lacks them, or was not simply split at its separators.
  std::string_view spelling(CsvColumnRange columns) const {
    if (!verbatim_ || columns.first > columns.last || columns.last >= size_) return {};
    return {cells_ + starts_[columns.first], cells_ + starts_[columns.last + 1] - 1};
  }
  /// Makes one cell of `column` and the `extra` cells after it.
  void join_cells(std::size_t column, std::size_t extra);

 private:
  struct LineEnd {
    std::size_t position;
    bool in_quotes;
  };

  LineEnd scan_line(std::string_view text, std::size_t from, bool in_quotes);
  LineEnd scan_line_avx2(std::string_view text, std::size_t from, bool in_quotes);
  template <auto match>
  LineEnd scan_line_with(std::string_view text, std::size_t from, bool in_quotes);
  void split_slowly(std::string_view line);
  void end_cell(std::size_t position);
  void end_cells(std::size_t block, std::uint64_t ends);

  char separator_;
  RowScan scan_;
  std::size_t columns_;
  const char* cells_ = nullptr;
  /// Cell i runs from starts_[i] to the separator before starts_[i + 1].
  std::vector<std::uint32_t> starts_;
  std::size_t size_ = 0;
  int lines_ = 1;
  bool cut_off_ = false;
  bool verbatim_ = true;
  std::string rebuilt_;
  std::vector<std::size_t> cell_starts_;
};

/// Cuts a line just before each start but the first, and trims the pieces.
std::vector<std::string> split_aligned_cells(std::string_view line, const std::vector<std::size_t>& starts);

std::string undouble_quotes(std::string_view cell);

}  // namespace ks
