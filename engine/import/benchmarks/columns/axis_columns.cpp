// Tells the axes of a table from the results and remarks that people add to it.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/columns/meanings.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/text/characters.h"

namespace ks::benchmarks {
namespace {

/// The doubtful ones are in the order in which they are tried as axes.
enum class Looks : std::uint8_t { axis, result, doubtful_result, remark, named_remark };

/// nvbench prints sizes, times and rates with three decimals and a unit, and percentages with two.
bool is_printed_summary(std::string_view cell) {
  const auto quantity = parse_quantity(cell);
  const auto point = cell.find('.');
  if (!quantity || quantity->unit.empty() || point == std::string_view::npos) return false;
  const auto decimals = cell.find_first_not_of("0123456789", point + 1) - point - 1;
  return decimals == (quantity->unit == "%" ? 2 : 3);
}

/// Words, or a computed figure such as "1.05x". Sizes, "I32" and "f32_r" are neither.
bool could_be_remark(std::string_view cell) {
  if (parse_quantity(cell) && cell.find_first_of(".%") != std::string_view::npos) return true;
  const auto are_letters = [](char a, char b) { return is_letter(a) && is_letter(b); };
  return std::ranges::adjacent_find(cell, are_letters) != cell.end();
}

bool is_sentence(std::string_view cell) {
  return cell.find_first_of("<=") == std::string_view::npos && split_words(cell).size() > 3;
}

class ColumnJudge {
 public:
  ColumnJudge(const TextTable& table, RowRefs rows, Layout layout, const Meanings& meanings)
      : table_(table),
        header_(table.header),
        rows_(rows),
        layout_(layout),
        skipped_(header_.find({"skipped"})) {
    const auto first = [&](auto test) -> std::size_t {
      return std::ranges::find_if(meanings, test, &Meaning::role) - meanings.begin();
    };
    first_result_ = first([](ColumnRole role) { return role >= ColumnRole::samples; });
    first_time_ = first(is_figure);
    const std::size_t first_setting = first([&](ColumnRole role) {
      return role == ColumnRole::automatic || (layout == Layout::free && role == ColumnRole::benchmark);
    });
    // Tools print axes before results. Where none comes first, someone has reordered the columns.
    has_leading_axis_ = first_setting < first_time_;
  }

  /// Takes the columns from left to right, as nvbench prints a state's axes before its summaries.
  Looks judge(std::size_t column) {
    const Heading& heading = header_[column];
    if (!any_cell(rows_, column, [](std::string_view cell) { return !cell.empty(); })) return Looks::result;
    if (is_twin_of_an_axis(heading)) return Looks::result;
    if (layout_ == Layout::nvbench && !table_.caption.log.axes.empty()) {
      // The log does not show where a name with spaces begins, so its last word stands for it.
      return table_.caption.log.axes.contains(heading.text.substr(heading.text.rfind(' ') + 1))
                 ? Looks::axis
                 : Looks::result;
    }
    if (heading.is_marked_as_axis()) return Looks::axis;
    if (is_among(heading.key,
                 "note notes comment comments remark remarks description descriptions annotation "
                 "annotations observation observations")) {
      return Looks::named_remark;
    }
    const Looks looks = layout_ == Layout::nvbench ? judge_nvbench(column) : Looks::axis;
    if (layout_ == Layout::free && has_leading_axis_ && is_past_axes(column)) return Looks::doubtful_result;
    return looks == Looks::axis && looks_like_remarks(column) ? Looks::remark : looks;
  }

 private:
  Looks judge_nvbench(std::size_t column) {
    const std::string& unit = header_[column].unit;
    const bool has_result_unit = unit == "sec" || unit == "bytes" || unit.ends_with("/sec");
    if (!has_result_unit && is_plainly_an_axis(column)) return Looks::axis;
    if (has_result_unit || any_cell(rows_, column, is_printed_summary)) {
      is_past_summary_ = true;
      return Looks::result;
    }
    return is_past_summary_ || is_past_axes(column) || counts_elements(column) ? Looks::doubtful_result
                                                                               : Looks::axis;
  }

  bool looks_like_remarks(std::size_t column) const {
    if (!any_cell(rows_, column, could_be_remark)) return false;
    // nvbench's CSV appends the axes of later benchmarks, and those are empty in the first row.
    if (has_leading_axis_ && column > first_time_ && !table_.rows.front()[column].empty()) return true;
    // People describe their cases in words.
    if (layout_ == Layout::free) return false;
    // Every row of a benchmark has a value for each of its axes.
    const ColumnIndex benchmark = header_.find({"benchmark", "function", "operationkind"});
    std::map<std::string_view, bool> first_is_empty;
    return std::ranges::any_of(rows_, [&](const Row* row) {
      const bool is_empty = (*row)[column].empty();
      return first_is_empty.try_emplace((*row)[benchmark], is_empty).first->second != is_empty ||
             is_sentence((*row)[column]);
    });
  }

  bool has_namesake(const Heading& heading, bool is_exponent) const {
    return std::ranges::any_of(header_.columns, [&](const Heading& other) {
      return other.key == heading.key && (other.unit == "pow2") == is_exponent;
    });
  }

  /// A power-of-two axis has a second column: "N (pow2)" in CSV, and "(N)" in Markdown until 2022.
  bool is_twin_of_an_axis(const Heading& heading) const {
    return (heading.unit == "pow2" && has_namesake(heading, false)) ||
           (layout_ == Layout::nvbench && heading.text.starts_with('(') && heading.text.ends_with(')'));
  }

  bool is_in_native_csv_order() const {
    return skipped_ && header_[0].key == "benchmark" && *skipped_ < first_result_;
  }

  bool is_plainly_an_axis(std::size_t column) const {
    if ((is_in_native_csv_order() && column < skipped_) || has_namesake(header_[column], true)) return true;
    // A skipped state has its axes and nothing else.
    return std::ranges::any_of(rows_, [&](const Row* row) {
      const std::string_view cell = (*row)[column];
      return cell.starts_with("2^") || (!cell.empty() && is_affirmative((*row)[skipped_]));
    });
  }

  /// In CSV, a later benchmark's new axes are appended after the first benchmark's results.
  bool is_past_axes(std::size_t column) const {
    if (is_in_native_csv_order()) return !table_.rows.front()[column].empty();
    const auto is_word = [](std::string_view cell) { return !cell.empty() && !parse_quantity(cell); };
    return column > first_result_ && !any_cell(rows_, column, is_word);
  }

  /// The column of add_element_count equals rate times time, but so does many an axis. It is doubted
  /// where it varies, as other axes may then explain it, and where only a summary is likely to stand.
  bool counts_elements(std::size_t column) const {
    const auto rate = header_.find({"elem/s"});
    const auto time = header_.find({"gputime"});
    const auto is_count = [&](const Row* row) {
      if (is_affirmative((*row)[skipped_])) return true;
      const auto time_s = skipped_ ? parse_real((*row)[time]) : parse_seconds((*row)[time]);
      const double count = parse_rate((*row)[rate]).value_or(0) * time_s.value_or(0);
      return count > 0 && std::abs(parse_real((*row)[column]).value_or(0) / count - 1) < 0.01;
    };
    if (!std::ranges::all_of(rows_, is_count)) return false;
    const bool precedes_summary =
        column + 1 < first_result_ && any_cell(rows_, column + 1, is_printed_summary);
    return is_in_native_csv_order() || precedes_summary ||
           any_cell(rows_, column, [&](std::string_view cell) { return cell != (*rows_.front())[column]; });
  }

  const TextTable& table_;
  const Header& header_;
  RowRefs rows_;
  Layout layout_;
  ColumnIndex skipped_;
  std::size_t first_result_ = 0;
  std::size_t first_time_ = 0;
  bool has_leading_axis_ = false;
  bool is_past_summary_ = false;
};

std::size_t count_configurations(RowRefs rows, const Meanings& meanings) {
  std::set<std::string> keys;
  for (const Row* row : rows) {
    std::string key;
    for (std::size_t column = 0; column < meanings.size(); ++column) {
      const ColumnRole role = meanings[column].role;
      if (role == ColumnRole::axis || role == ColumnRole::benchmark || role == ColumnRole::device)
        key.append((*row)[column]).append("\n");
    }
    keys.insert(std::move(key));
  }
  return keys.size();
}

}  // namespace

void find_axes(const TextTable& table, RowRefs rows, const Tool& tool, Meanings& meanings,
               Collector& results) {
  ColumnJudge judge(table, rows, tool.layout, meanings);
  std::multimap<Looks, std::size_t> doubted;
  std::set<std::string> names;
  for (std::size_t column = 0; column < meanings.size(); ++column) {
    if (meanings[column].role != ColumnRole::automatic) continue;
    Looks looks = judge.judge(column);
    // add_element_count repeats an axis under its own name.
    if (tool.layout == Layout::nvbench && looks != Looks::result &&
        !names.insert(canonical_axis_name(table.header[column].text)).second)
      looks = Looks::result;
    meanings[column] = {looks == Looks::axis ? ColumnRole::axis : ColumnRole::ignored};
    if (looks > Looks::result) doubted.emplace(looks, column);
  }

  std::size_t distinct = doubted.empty() ? 0 : count_configurations(rows, meanings);
  for (const auto& [looks, column] : doubted) {
    const std::string& name = table.header[column].text;
    ColumnRole& role = meanings[column].role = ColumnRole::axis;
    const std::size_t with_it = distinct == rows.size() ? distinct : count_configurations(rows, meanings);
    if (std::exchange(distinct, with_it) < with_it) {
      if (looks != Looks::doubtful_result || tool.layout == Layout::free)
        results.tally(table.line,
                      "a column looks like remarks, but is an axis because some rows differ in nothing else",
                      name);
    } else if (looks != Looks::doubtful_result) {
      role = ColumnRole::note;
      results.tally(table.line, "a column was kept as remarks, not as an axis", name);
    } else {
      role = ColumnRole::ignored;
      if (!table.header.has("skipped"))
        results.tally(table.line, "a column was taken for a summary, not an axis", name);
    }
  }
}

}  // namespace ks::benchmarks
