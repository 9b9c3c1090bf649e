#include "engine/import/benchmarks/nvbench/axis_columns.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"

namespace ks::benchmarks {
namespace {

enum class Role : std::uint8_t {
  axis,
  /// An axis only if it tells rows apart.
  doubtful,
  summary,
};

/// True for the columns that nvbench itself fills with results.
bool is_nvbench_result(const Heading& heading) {
  constexpr std::array<std::string_view, 19> keys{
      "samples",      "noise",   "batchgpu", "elem/s",    "globalmembw", "bwutil",   "bwpeak",
      "hbwpeak",      "loadeff", "storeeff", "l1hitrate", "l2hitrate",   "walltime", "clockrate",
      "clockscaling", "iqr",     "reliqr",   "cpunoise",  "gpunoise"};
  return heading.key.ends_with("cputime") || heading.key.ends_with("gputime") ||
         std::ranges::find(keys, heading.key) != keys.end();
}

/// nvbench prints sizes, times and rates with three decimals and a unit, and percentages with two.
bool is_printed_summary(std::string_view cell) {
  const auto quantity = parse_quantity(cell);
  const auto point = cell.find('.');
  if (!quantity || quantity->unit.empty() || point == std::string_view::npos) return false;
  const auto decimals = cell.find_first_not_of("0123456789", point + 1) - point - 1;
  return decimals == (quantity->unit == "%" ? 2 : 3);
}

bool has_result_unit(const Heading& heading) {
  return heading.unit == "sec" || heading.unit == "bytes" || heading.unit.ends_with("/sec");
}

/// A power-of-two axis has a second column: "N (pow2)" in CSV, and "(N)" in Markdown until 2022.
bool is_twin_of_an_axis(const Heading& heading) {
  return heading.unit == "pow2" || (heading.text.starts_with('(') && heading.text.ends_with(')'));
}

class ColumnJudge {
 public:
  ColumnJudge(const TextTable& table, RowRefs rows)
      : table_(table), header_(table.header), rows_(rows), skipped_(header_.find({"skipped"})) {
    while (first_result_ < header_.size() && !is_nvbench_result(header_[first_result_])) ++first_result_;
  }

  /// Takes the columns from left to right, as nvbench prints a state's axes before its summaries.
  Role judge(std::size_t column) {
    const Heading& heading = header_[column];
    if (is_nvbench_result(heading) || is_twin_of_an_axis(heading)) return Role::summary;
    if (!is_ever_filled(rows_, column)) return Role::summary;
    if (!table_.caption.logged_axes.empty()) return is_logged(heading) ? Role::axis : Role::summary;
    if (has_result_unit(heading)) return pass_summary();
    if (is_plainly_an_axis(column)) return Role::axis;
    if (any_cell(rows_, column, is_printed_summary)) return pass_summary();
    if (is_past_summary_ || is_past_axes(column)) return Role::doubtful;
    return counts_elements(column) ? Role::doubtful : Role::axis;
  }

 private:
  Role pass_summary() {
    is_past_summary_ = true;
    return Role::summary;
  }

  /// The log does not show where a name with spaces begins, so its last word stands for it.
  bool is_logged(const Heading& heading) const {
    return table_.caption.logged_axes.contains(heading.text.substr(heading.text.rfind(' ') + 1));
  }

  bool is_in_native_csv_order() const {
    return skipped_ && header_[0].key == "benchmark" && *skipped_ < first_result_;
  }

  bool is_plainly_an_axis(std::size_t column) const {
    if (header_[column].is_marked_as_axis()) return true;
    if (is_in_native_csv_order() && column < skipped_) return true;
    const auto is_twin = [&](const Heading& other) {
      return other.unit == "pow2" && other.key == header_[column].key;
    };
    if (std::ranges::any_of(header_.columns, is_twin)) return true;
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
  ColumnIndex skipped_;
  std::size_t first_result_ = 0;
  bool is_past_summary_ = false;
};

}  // namespace

ConfigurationColumns find_axis_columns(const TextTable& table, RowRefs rows, Collector& results) {
  const Header& header = table.header;
  const bool is_csv = header.has("skipped") || header.has("devicename");
  std::vector<std::size_t> axes;
  std::vector<std::size_t> doubtful;
  std::set<std::string> names;
  ColumnJudge judge(table, rows);
  for (std::size_t column = 0; column < header.size(); ++column) {
    const std::string& key = header[column].key;
    if (key.empty() || key == "benchmark") continue;
    if (is_csv && (key == "device" || key == "devicename" || key == "skipped")) continue;
    // Until 2022, "Batch" was the sample count that followed "Batch GPU".
    const auto batch_time = header.find({"batchgpu"});
    if (key == "batch" && (batch_time == column - 1 || batch_time == column + 1)) continue;
    const Role role = judge.judge(column);
    if (role == Role::summary || !names.insert(canonical_axis_name(header[column].text)).second) continue;
    (role == Role::axis ? axes : doubtful).push_back(column);
  }

  std::size_t distinct = doubtful.empty() ? 0 : count_configurations(header, rows, axes);
  for (const std::size_t column : doubtful) {
    axes.push_back(column);
    const std::size_t with_it = distinct == rows.size() ? distinct : count_configurations(header, rows, axes);
    if (with_it == distinct) {
      axes.pop_back();
      if (!is_csv)
        results.tally(table.line, "a column was taken for a summary, not an axis", header[column].text);
    }
    distinct = with_it;
  }
  std::ranges::sort(axes);
  const std::size_t time = header.find({"gputime", "batchgpu", "cputime"}).value_or(header.size());
  return sort_out_remarks(table, rows, axes, time, results);
}

}  // namespace ks::benchmarks
