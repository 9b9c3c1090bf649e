#include "engine/import/benchmarks/tables/row_layout.h"

#include <algorithm>
#include <array>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/text/cells.h"
#include "engine/import/text/characters.h"

namespace ks::benchmarks {
namespace {

using Cells = std::vector<std::string>;

int opened_brackets(std::string_view text) {
  const auto count = [&](std::string_view marks) {
    return std::ranges::count_if(text, [&](char c) { return marks.find(c) != std::string_view::npos; });
  };
  return static_cast<int>(count("<([{") - count(">)]}"));
}

/// nvbench quotes nothing, so "pair<int, int>" arrives as two cells.
Cells join_bracketed(const Cells& cells, std::string_view glue) {
  Cells joined;
  int open = 0;
  for (const std::string& cell : cells) {
    if (open > 0) {
      joined.back().append(glue).append(cell);
    } else {
      joined.push_back(cell);
    }
    open = std::max(0, open + opened_brackets(cell));
  }
  return open == 0 ? joined : cells;
}

template <class Continues>
Cells join_words(std::string_view line, const Continues& continues) {
  Cells cells;
  for (std::string& word : join_bracketed(split_cells(line, ' '), " ")) {
    if (!word.empty() && !cells.empty() && continues(cells.back(), word)) {
      cells.back().append(" ").append(word);
    } else {
      cells.push_back(std::move(word));
    }
  }
  return cells;
}

bool continues_name(const std::string& name, const std::string& word) {
  constexpr std::array<std::string_view, 27> phrases{
      "ref time",      "ref noise",    "ref span",     "cmp time",      "cmp noise",     "cmp span",
      "%c diff",       "cpu time",     "gpu time",     "batch gpu",     "globalmem bw",  "device name",
      "min gpu",       "max gpu",      "min cpu",      "max cpu",       "min gpu time",  "max gpu time",
      "min cpu time",  "max cpu time", "clock rate",   "clock scaling", "compute iters", "memory reads",
      "memory writes", "rel iqr",      "experiment id"};
  if (word[0] == '(' || word[0] == '[') return true;
  if (name.find('/') != std::string::npos && equals_ignoring_case(word, "time")) return true;
  return name.size() < 16 && std::ranges::find(phrases, to_lower(name + " " + word)) != phrases.end();
}

bool is_unit_word(const std::string& word) {
  const std::string lower = to_lower(word);
  return parse_time_unit(word) || lower == "%" ||
         (is_letter(word[0]) && (lower.ends_with("/s") || lower.ends_with("flops"))) ||
         lower.ends_with("hz") || (lower.size() == 3 && lower.ends_with("ib")) || word == "B";
}

bool continues_value(const std::string& value, const std::string& word) {
  if (value.empty()) return false;
  if (word == "=" || value.ends_with('=') ||
      ((word[0] == '[' || (word[0] == '(' && value.find('.') != std::string::npos)) && is_digit(value[0])))
    return true;
  if (word == "\u00b1" || value.ends_with("\u00b1")) return true;
  // The compare scripts put a coloured dot or a shrug before the status.
  if (std::ranges::all_of(value, [](char c) { return (c & 0x80) != 0; })) return true;
  return (is_digit(value.back()) || value.back() == ']') && is_unit_word(word);
}

Cells split_at_wide_gaps(std::string_view line) {
  Cells cells;
  for (line = trim(line); !line.empty();) {
    const auto gap = std::min(line.find("  "), line.size());
    cells.emplace_back(line.substr(0, gap));
    line = trim(line.substr(gap));
  }
  return cells;
}

/// Markdown's bold and code marks, and the quotes that hipblas-bench puts around complex numbers.
void remove_emphasis(std::string& cell) {
  cell = std::string(trim(cell));
  for (const std::string_view mark : {"**", "`", "'"}) {
    if (cell.size() >= 2 * mark.size() && cell.starts_with(mark) && cell.ends_with(mark)) {
      cell = std::string(trim(std::string_view(cell).substr(mark.size(), cell.size() - 2 * mark.size())));
    }
  }
}

Cells split_at_bars(std::string_view line) {
  line = trim(line);
  // In a block marked as a diff, people colour rows with a leading sign.
  if (line.find_first_not_of("+-! ") == line.find('|'))
    line.remove_prefix(std::min(line.find('|'), line.size()));
  if (line.starts_with('|')) line.remove_prefix(1);
  Cells cells;
  for (std::string& cell : split_cells(line, '|')) {
    if (!cells.empty() && cells.back().ends_with('\\')) {
      cells.back().back() = '|';
      cells.back() += cell;
    } else {
      cells.push_back(std::move(cell));
    }
  }
  return cells;
}

}  // namespace

RowLayout::RowLayout(std::string_view header, char separator, std::string_view line_below)
    : separator_(separator) {
  if (separator == ' ') {
    names_ = join_words(header, continues_name);
    // Aligned columns keep names such as "Block Size" whole, unless some gaps are narrow.
    const Cells aligned = split_at_wide_gaps(header);
    const std::size_t below = join_words(line_below, continues_value).size();
    const bool fits_row =
        aligned.size() > 1 && below != names_.size() &&
        (aligned.size() == below || aligned.size() == split_at_wide_gaps(line_below).size());
    if (fits_row || (aligned.size() > 2 && aligned.size() + 2 >= names_.size() && below != names_.size()))
      names_ = aligned;
  } else {
    names_ = join_bracketed(split_delimited(header), " / ");
  }
  while (!names_.empty() && names_.back().empty()) {
    names_.pop_back();
    closes_rows_ = true;
  }
  for (std::string& name : names_) remove_emphasis(name);
  // pandas and torch.utils.benchmark print no heading above the first column.
  const bool may_lack_first = separator == ' '
                                  ? trim(line_below).starts_with("0 ") && header.starts_with(' ')
                                  : trim(header).starts_with('|') && !trim(line_below).starts_with('|');
  if (may_lack_first && split(line_below).size() == names_.size() + 1) names_.emplace(names_.begin());
}

Cells RowLayout::split_delimited(std::string_view line) const {
  return separator_ == '|' ? split_at_bars(line) : split_cells(line, separator_);
}

Cells RowLayout::split(std::string_view line) const {
  Cells cells = separator_ == ' ' ? join_words(line, continues_value) : split_delimited(line);
  if (separator_ == ' ' && cells.size() != names_.size()) {
    if (Cells aligned = split_at_wide_gaps(line); aligned.size() == names_.size()) return aligned;
    // Google Benchmark's CSV has the unit in a column of its own.
    const auto is_unit_column = [](const std::string& name) {
      return equals_ignoring_case(name, "time_unit");
    };
    if (std::ranges::any_of(names_, is_unit_column)) return split_cells(line, ' ');
  }
  // After a closing bar there is no cell, not even an empty one.
  if (separator_ == '|' && closes_rows_ && cells.back().empty()) cells.pop_back();
  if (cells.size() > names_.size() && separator_ != ' ') {
    cells = join_bracketed(cells, separator_ == ',' ? ", " : " / ");
  }
  while (cells.size() > names_.size() && cells.back().empty()) cells.pop_back();
  for (std::string& cell : cells) remove_emphasis(cell);
  return cells;
}

}  // namespace ks::benchmarks
