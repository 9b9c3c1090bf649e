#include "engine/import/benchmarks/tables/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "engine/base/text.h"
#include "engine/import/benchmarks/tables/number_style.h"
#include "engine/import/benchmarks/tables/row_layout.h"
#include "engine/import/text/characters.h"

namespace ks::benchmarks {
namespace {

constexpr std::size_t longest_table_line = std::size_t{64} * 1024;
constexpr std::size_t most_table_columns = 512;
/// Log lines may fall between a table's rows. After this many in a row, the table has ended.
constexpr std::size_t most_stray_lines = 12;

/// Spares nearly every line the work of being split five ways.
bool could_be_header(std::string_view text) {
  if (text.size() > longest_table_line) return false;
  for (auto dot = text.find('.', 1); dot < text.size() - 1; dot = text.find('.', dot + 1)) {
    if (is_digit(text[dot - 1]) && is_digit(text[dot + 1])) return false;
  }
  const std::string lower = to_lower(text);
  constexpr std::array marks{"time", "cmp", "flops", "gb/s", "i64", "u64", "u32", "batch", "noise", "us"};
  return std::ranges::any_of(marks, [&](const char* mark) { return lower.find(mark) != std::string::npos; });
}

bool starts_like_a_number(const std::string& cell) {
  const auto first = cell.find_first_not_of("+-");
  return first != std::string::npos && is_digit(cell[first]);
}

/// A row that someone added in a spreadsheet. "sum" may be an axis value too, but then the row is full.
bool sums_up(const Row& row, const Row& previous) {
  constexpr std::array<std::string_view, 9> names{"total",  "sum",    "mean", "average", "geomean",
                                                  "median", "stddev", "min",  "max"};
  return std::ranges::find(names, to_lower(row.cells[0])) != names.end() &&
         row.cells[0] != previous.cells[0] &&
         std::ranges::count(row.cells, "") > std::ranges::count(previous.cells, "");
}

struct OpenTable {
  const TableFormat* format = nullptr;
  RowLayout layout;
  TextTable table;
  LineNumber last_line = 0;
  std::set<std::string> first_cells;
  /// Lines since the last row. They are prose if the table has ended, and bad rows if it goes on.
  std::vector<LineNumber> strays;
};

class TableScanner {
 public:
  TableScanner(std::span<const TableFormat> formats, Collector& results)
      : formats_(formats), results_(results), surroundings_(results) {}

  void take(const Line& line) {
    if (!take_header(line) && !take_row(line)) take_prose(line);
    previous_ = line.text;
  }

  void close_table() {
    if (!open_) return;
    TextTable& table = open_->table;
    // A sentence can pass for a header with spaces between its names, but then it has no rows.
    if (!table.rows.empty() || table.separator != ' ') {
      if (table.rows.empty()) results_.warn(table.line, "the table has no rows");
      settle_number_style(table, results_);
      open_->format->read(table, results_);
      if (open_->format->header_use == HeaderUse::once_per_table) results_.end_table();
    }
    open_.reset();
  }

 private:
  std::optional<OpenTable> parse_header(const Line& line) const {
    if (!could_be_header(line.text)) return std::nullopt;
    for (const char separator : {'|', '\t', ';', ',', ' '}) {
      if (line.text.find(separator) == std::string_view::npos) continue;
      RowLayout layout(line.text, separator);
      if (layout.names().size() < 2 || layout.names().size() > most_table_columns) continue;
      Header header;
      for (const std::string& name : layout.names()) header.columns.emplace_back(name);
      const auto format =
          std::ranges::find_if(formats_, [&](const TableFormat& f) { return f.knows(header); });
      if (format == formats_.end()) continue;
      TextTable table{
          .line = line.number, .separator = separator, .header = std::move(header), .line_above = previous_};
      return OpenTable{&*format, std::move(layout), std::move(table), line.number};
    }
    return std::nullopt;
  }

  bool take_header(const Line& line) {
    auto next = parse_header(line);
    if (!next) return false;
    if (open_ && open_->strays.empty() && open_->layout.names() == next->layout.names() &&
        open_->layout.separator() == next->layout.separator() && !starts_over_after(line)) {
      open_->last_line = line.number;
      return true;
    }
    close_table();
    open_ = std::move(next);
    open_->table.caption = surroundings_.take_caption();
    return true;
  }

  /// A repeated header is a page break, but in Markdown a gap before it starts another table.
  bool starts_over_after(const Line& header) const {
    return open_->format->header_use == HeaderUse::once_per_table && open_->layout.separator() == '|' &&
           header.number > open_->last_line + 1 && !open_->table.rows.empty();
  }

  bool looks_like_row(const Line& line, const std::vector<std::string>& cells) const {
    if (cells.empty()) return false;
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(cells, starts_like_a_number));
    const bool is_spaced = open_->layout.separator() == ' ';
    const bool is_full = cells.size() == open_->table.header.size();
    if (is_full && (is_spaced ? 2 * numbers >= cells.size() : numbers > 0)) return true;
    if (!open_->strays.empty()) return false;
    if (is_full && open_->layout.separator() == '|') return true;

    const bool is_adjacent = line.number == open_->last_line + 1;
    if (is_adjacent && !is_spaced && (line.is_unfinished || 2 * cells.size() > open_->table.header.size())) {
      return cells.size() > 1 || !open_->table.rows.empty();
    }
    const bool starts_alike = open_->first_cells.contains(cells[0]);
    return (starts_alike && (is_adjacent || cells.size() > 1)) ||
           (numbers > 1 && 2 * numbers >= cells.size());
  }

  bool take_row(const Line& line) {
    if (!open_) return false;
    if (line.text.size() > longest_table_line) {
      results_.skip_row(line.number, fmt::format("line is longer than {} KiB", longest_table_line / 1024),
                        Loss::skipped);
      return true;
    }
    Row row{line.number, open_->layout.split(line.text)};
    if (!looks_like_row(line, row.cells)) return false;
    if (line.is_unfinished && !trim(line.text).ends_with(open_->layout.separator())) {
      // Where rows end with a separator, a last cell without one is known to be cut.
      if (open_->layout.closes_rows() && row.cells.size() == open_->table.header.size()) row.cells.pop_back();
      row.may_be_cut = true;
    }
    for (const LineNumber stray : open_->strays)
      results_.skip_row(stray, "line is not a row of this table", Loss::skipped);
    open_->strays.clear();
    open_->last_line = line.number;
    if (!open_->table.rows.empty() && !open_->table.header.has("skipped") &&
        sums_up(row, open_->table.rows.back())) {
      results_.skip_row(line.number, "a summary row is not a measurement", Loss::none);
      return true;
    }
    open_->first_cells.insert(row.cells[0]);
    open_->table.rows.push_back(std::move(row));
    return true;
  }

  void take_prose(const Line& line) {
    const bool starts_section = surroundings_.observe(line);
    if (!open_) return;
    // In a CSV file, "#" starts a comment.
    const bool is_comment = trim(line.text).starts_with('#') && line.number == open_->last_line + 1;
    open_->strays.push_back(line.number);
    if ((starts_section && !is_comment) || open_->strays.size() > most_stray_lines) close_table();
  }

  std::span<const TableFormat> formats_;
  Collector& results_;
  Surroundings surroundings_;
  std::optional<OpenTable> open_;
  std::string_view previous_;
};

}  // namespace

void read_tables(std::span<const Line> lines, std::span<const TableFormat> formats, Collector& results) {
  TableScanner scanner(formats, results);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    results.advance(static_cast<double>(i) / static_cast<double>(lines.size()));
    scanner.take(lines[i]);
  }
  scanner.close_table();
}

}  // namespace ks::benchmarks
