#include "engine/import/benchmarks/tables/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/base/text.h"
#include "engine/import/benchmarks/columns/heading_words.h"
#include "engine/import/benchmarks/columns/table_reader.h"
#include "engine/import/benchmarks/gbench/gbench.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/benchmarks/tables/arrow_columns.h"
#include "engine/import/benchmarks/tables/header_search.h"
#include "engine/import/benchmarks/tables/number_style.h"
#include "engine/import/text/characters.h"

namespace ks::benchmarks {
namespace {

/// Log lines may fall between a table's rows. After this many, only a line shaped like the last row is one.
constexpr std::size_t most_stray_lines = 12;

bool starts_like_a_number(const std::string& cell) {
  const auto first = cell.find_first_not_of("+-*~`");
  return first != std::string::npos && is_digit(cell[first]);
}

bool has_shape_of(const Row& row, const std::vector<std::string>& cells) {
  return std::ranges::count_if(cells, starts_like_a_number) > 0 &&
         std::ranges::equal(row.cells, cells, {}, starts_like_a_number, starts_like_a_number);
}

/// A row that someone added in a spreadsheet. "sum" may be an axis value too, but then the row is full.
bool sums_up(const Row& row, const Row& previous, const Tool& tool) {
  const std::string& first = row.cells[0];
  if (first == previous.cells[0]) return false;
  if (is_among(first, "geomean overall_geomean") ||
      (&tool == &no_tool && is_among(first, "total average overall")))
    return true;
  return is_among(first, "total sum mean average median stddev min max") &&
         std::ranges::count(row.cells, "") > std::ranges::count(previous.cells, "");
}

struct OpenTable : FoundHeader {
  LineNumber last_line = 0;
  std::set<std::string> first_cells;
  /// Lines since the last row. They are prose if the table has ended, and bad rows if it goes on.
  std::vector<LineNumber> strays;
};

class TableScanner {
 public:
  TableScanner(std::span<const Line> lines, Collector& results)
      : lines_(lines), results_(results), surroundings_(results), console_(surroundings_, results) {
    // torch.utils.benchmark gives the unit below its last table.
    std::ranges::copy_if(lines, std::back_inserter(unit_lines_),
                         [](const Line& line) { return trim(line.text).starts_with("Times are in "); });
  }

  void read() {
    for (at_ = 0; at_ < lines_.size(); ++at_) {
      results_.advance(static_cast<double>(at_) / static_cast<double>(lines_.size()));
      take(lines_[at_]);
    }
    close_table();
    console_.finish_report();
  }

 private:
  void take(const Line& line) {
    if (ConsoleReader::is_header(line)) {
      close_table();
      return console_.take_header(line);
    }
    if (!open_ && console_.is_active() && console_.take_row(line)) return;
    if (take_header(line) || take_row(line)) return;
    if ((!open_ || console_.is_active()) && console_.take_row(line)) return;
    take_prose(line);
  }

  void close_table() {
    if (!open_) return;
    TextTable& table = open_->table;
    // A sentence can pass for a header with spaces between its names, but then it has no rows.
    if (!table.rows.empty() || table.separator != ' ') {
      if (table.rows.empty()) results_.warn(table.line, "the table has no rows");
      if (!table.rows.empty() && table.separator == '|') last_row_.emplace(open_->layout, table.rows.back());
      if (open_->tool == &no_tool) table = with_arrow_columns_split(std::move(table));
      settle_number_style(table, results_);
      read_table(std::move(table), *open_->tool, results_);
      if (open_->tool->layout != Layout::blas) results_.end_table();
    }
    open_.reset();
  }

  std::string stated_unit() const {
    for (std::size_t above = 1; above <= std::min<std::size_t>(at_, 2); ++above) {
      const Line& line = lines_[at_ - above];
      if (line.number <= last_table_line_ || line.text.size() > 300) break;
      if (std::string unit = find_stated_unit(line.text); !unit.empty()) return unit;
    }
    const auto below = std::ranges::upper_bound(unit_lines_, lines_[at_].number, {}, &Line::number);
    return below == unit_lines_.end() ? "" : find_stated_unit(below->text);
  }

  bool take_header(const Line& line) {
    auto next = find_header(
        lines_.subspan(at_), [this] { return stated_unit(); }, results_);
    if (!next) return false;
    const bool may_continue =
        open_ && open_->strays.empty() && open_->layout.separator() == next->layout.separator();
    if (may_continue && open_->layout.names() == next->layout.names() && !starts_over_after(line)) {
      open_->last_line = line.number;
      return true;
    }
    if (!next->is_evident &&
        ((may_continue && line.number == open_->last_line + 1) || line.number <= unread_to_))
      return false;
    // Its lines stay prose, as a table of the hardware may name the GPU.
    if (!next->has_figures) {
      if (next->is_evident) close_table();
      last_row_.reset();
      unread_to_ = next->table.rows.back().line;
      read_table(std::move(next->table), no_tool, results_);
      return false;
    }
    close_table();
    console_.finish_report();
    open_ = OpenTable{std::move(*next), line.number};
    open_->table.rows.clear();
    open_->table.caption = surroundings_.take_caption();
    if (at_ > 0) open_->table.line_above = lines_[at_ - 1].text;
    at_ += open_->height - 1;
    open_->last_line = lines_[at_].number;
    return true;
  }

  /// A repeated header is a page break, but in Markdown a gap before it starts another table.
  bool starts_over_after(const Line& header) const {
    return open_->tool->layout != Layout::blas && open_->layout.separator() == '|' &&
           header.number > open_->last_line + 1 && !open_->table.rows.empty();
  }

  bool looks_like_row(const Line& line, const std::vector<std::string>& cells) const {
    if (cells.empty()) return false;
    // Prose and other tables soon follow one that a person made.
    if (open_->strays.size() > (open_->tool == &no_tool ? 0 : most_stray_lines))
      return !open_->table.rows.empty() && line.number > unread_to_ &&
             has_shape_of(open_->table.rows.back(), cells);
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
      if (open_->strays.size() > most_stray_lines) return false;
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
    last_table_line_ = open_->last_line = line.number;
    if (!open_->table.rows.empty() && !open_->table.header.has("skipped") &&
        sums_up(row, open_->table.rows.back(), *open_->tool)) {
      results_.skip_row(line.number, "a summary row is not a measurement", Loss::none);
      return true;
    }
    open_->first_cells.insert(row.cells[0]);
    open_->table.rows.push_back(std::move(row));
    return true;
  }

  void take_prose(const Line& line) {
    console_.pass(line);
    const bool starts_section = surroundings_.observe(line);
    if (!open_) {
      const bool may_be_row = last_row_ && line.number > unread_to_ && line.text.size() <= longest_table_line;
      if (may_be_row && last_row_->second.cells.size() > 3 &&
          has_shape_of(last_row_->second, last_row_->first.split(line.text)))
        results_.tally(line.number, "a row has no header above it; skipped", {}, Loss::skipped);
      return;
    }
    // In a CSV file, "#" starts a comment.
    const bool is_comment = trim(line.text).starts_with('#') && line.number == open_->last_line + 1;
    open_->strays.push_back(line.number);
    if (starts_section && !is_comment) close_table();
  }

  std::span<const Line> lines_;
  std::size_t at_ = 0;
  Collector& results_;
  Surroundings surroundings_;
  ConsoleReader console_;
  std::optional<OpenTable> open_;
  /// Of the table that was closed last.
  std::optional<std::pair<RowLayout, Row>> last_row_;
  std::vector<Line> unit_lines_;
  LineNumber last_table_line_ = 0;
  /// The last line that is known to be of a table with no figures.
  LineNumber unread_to_ = 0;
};

}  // namespace

void read_tables(std::span<const Line> lines, Collector& results) {
  TableScanner(lines, results).read();
}

}  // namespace ks::benchmarks
