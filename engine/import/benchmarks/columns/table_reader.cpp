#include "engine/import/benchmarks/columns/table_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/columns/heading_words.h"
#include "engine/import/benchmarks/columns/quirks.h"
#include "engine/import/benchmarks/columns/row_figures.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/benchmarks/run_name.h"
#include "engine/model/printed_time.h"

namespace ks::benchmarks {
namespace {

/// The status without the emoji, emphasis or colour markup around it.
std::string status_in(std::string_view cell) {
  for (const char* status : {"PASS", "FAIL", "SAME", "FAST", "SLOW", "AMBG", "????"}) {
    if (contains_ignoring_case(cell, status)) return status;
  }
  return std::string(cell);
}

/// People leave a leading cell empty to mean the one above.
void fill_down(TextTable& table, const Meanings& meanings) {
  for (std::size_t i = 1; i < table.rows.size(); ++i) {
    auto& cells = table.rows[i].cells;
    for (std::size_t column = 0; column < std::min(cells.size(), meanings.size()) && cells[column].empty();
         ++column) {
      if (meanings[column].role >= ColumnRole::samples) break;
      cells[column] = table.rows[i - 1][column];
    }
  }
}

/// A column that holds "before" and "after" and nothing else gives each row its side.
ColumnIndex find_side_column(const TextTable& table, const Meanings& meanings, Collector& results) {
  for (std::size_t column = 0; column < meanings.size(); ++column) {
    if (meanings[column].role != ColumnRole::axis && meanings[column].role != ColumnRole::benchmark) continue;
    std::map<std::string_view, SideWords> values;
    for (const Row& row : table.rows) {
      if (values.size() < 3) values.try_emplace(row[column], read_side_words(row[column]));
    }
    if (values.size() != 2) continue;
    auto ref = values.begin();
    auto cmp = std::next(ref);
    if (ref->second.age > cmp->second.age) std::swap(ref, cmp);
    if (ref->second.age != Age::older || cmp->second.age != Age::newer) continue;
    results.name_side(ref_label, ref->first);
    results.name_side(cmp_label, cmp->first);
    return column;
  }
  return std::nullopt;
}

void show_preview(const TextTable& table, const Meanings& meanings, bool is_read, bool is_ambiguous,
                  Collector& results) {
  if (!results.options().table_found) return;
  constexpr std::size_t most_rows = 8;
  TablePreview preview{
      .file = results.name(), .line = table.line, .is_read = is_read, .is_ambiguous = is_ambiguous};
  for (std::size_t column = 0; column < meanings.size(); ++column)
    preview.columns.push_back({table.header[column].text, meanings[column].role, meanings[column].unit});
  for (std::size_t i = 0; i < std::min(table.rows.size(), most_rows); ++i)
    preview.rows.push_back(table.rows[i].cells);
  results.options().table_found(preview);
}

class TableReader {
 public:
  TableReader(const TextTable& table, const Tool& tool, const Meanings& meanings, Collector& results)
      : table_(table),
        tool_(tool),
        meanings_(meanings),
        results_(results),
        figures_(table, tool, meanings, results),
        series_(find_series(meanings)) {
    std::map<std::string_view, std::vector<const Row*>> groups;
    for (const Row& row : table.rows) {
      if (row.cells.size() == table.header.size()) groups[group_of(row)].push_back(&row);
    }
    for (const auto& [name, rows] : groups) find_axes(table, rows, tool, roles_[name] = meanings, results);
    if (roles_.empty()) roles_[""] = meanings;
    for (std::size_t column = 0; column < meanings.size(); ++column) {
      if (!meanings[column].is_guessed) continue;
      is_unit_assumed_ = true;
      results.tally(table.line,
                    fmt::format("a column with no unit was taken for figures in {}", meanings[column].unit),
                    table.header[column].text);
    }
    if (tool.layout == Layout::free && series_.size() == 1)
      side_ = find_side_column(table, roles_.begin()->second, results);
    for (const Series& series : series_) {
      const bool is_named =
          !series.build.empty() && series.variant.empty() && !is_among(series.name, "ref cmp");
      if (is_named) results.name_side(series.build, series.name);
    }
  }

  void read() {
    for (const Row& row : table_.rows) results_.read_row(row.line, [&] { read_row(row); });
    // A table with no banner still implies the peak bandwidth that its utilizations refer to.
    for (const auto& [device, peaks] : peaks_)
      results_.describe_device({.name = device, .peak_bytes_per_s = std::round(median(peaks) / 1e8) * 1e8});
    const bool lacks_sides = series_.size() == 2 && !has_sides();
    show_preview(table_, roles_.begin()->second, true,
                 tool_.layout == Layout::free && (is_unit_assumed_ || lacks_sides), results_);
  }

 private:
  bool has_sides() const { return !series_.empty() && !series_[0].build.empty(); }
  std::string_view group_of(const Row& row) const {
    return tool_.layout == Layout::nvbench ? cell(row, ColumnRole::benchmark) : "";
  }
  std::string_view cell(const Row& row, ColumnRole role) const { return row[figures_.find(row, role)]; }

  void read_row(const Row& row) {
    const auto has_time = [&](const Series& series) {
      return figures_.find(row, ColumnRole::time, series.name).has_value();
    };
    if (series_.size() > 1 && std::ranges::count(meanings_, ColumnRole::time, &Meaning::role) > 0 &&
        std::ranges::none_of(series_, has_time))
      throw BadRow("row has no times");
    table_.check_width(row);
    if (is_affirmative(cell(row, ColumnRole::skipped))) {
      const Measurement state = identify(row, {});
      return results_.tally(row.line, "a skipped state has no measurement",
                            trim(state.benchmark + " " + state.axes.label()), Loss::skipped);
    }
    const auto verified = read_check(row);
    // Half of a pair would pass for a configuration that one side lacks.
    if (series_.size() == 2 && has_sides()) {
      Measurement ref = measure(row, series_[0], verified);
      Measurement cmp = measure(row, series_[1], verified);
      results_.add(row.line, std::move(ref));
      return results_.add(row.line, std::move(cmp));
    }
    for (const Series& series : series_) {
      if (series_.size() > 1 && is_blank_figure(row[figures_.find(row, ColumnRole::time, series.name)])) {
        results_.tally(row.line, fmt::format("{} has no time; left out", series.name), {}, Loss::skipped);
      } else {
        results_.read_row(row.line, [&] { results_.add(row.line, measure(row, series, verified)); });
      }
    }
  }

  /// In a compare table, FAIL only means that the sides differ.
  std::optional<bool> read_check(const Row& row) const {
    auto columns = figures_.filled(row, ColumnRole::check);
    if (columns.empty() && !has_sides()) columns = figures_.filled(row, ColumnRole::status);
    std::optional<bool> verified;
    for (const std::size_t column : columns) {
      if (is_among(row[column], "fail failed failure incorrect wrong mismatch false no \u274c \u2717"))
        throw BadRow(fmt::format("the run gave a wrong result ({} is {})", table_.header[column].text,
                                 quoted_excerpt(row[column])));
      if (is_among(row[column], "pass passed correct ok true yes \u2705 \u2713")) verified = true;
    }
    return verified;
  }

  Measurement identify(const Row& row, const Series& series) const {
    const Caption& caption = table_.caption;
    Measurement found{.device = caption.device, .build = series.build};
    if (series.build == cmp_label && !caption.cmp_device.empty()) found.device = caption.cmp_device;
    if (const auto names = figures_.filled(row, ColumnRole::device); !names.empty())
      found.device = results_.device_name(row[names[0]], names.size() > 1 ? row[names[1]] : "");
    const auto name = figures_.find(row, ColumnRole::benchmark);
    if (name != side_) found.benchmark = row[name];
    const bool is_run_name =
        tool_.layout == Layout::free && found.benchmark.find_first_of("/<") != std::string::npos;
    for (const std::string& other :
         {caption.heading, caption.program, std::string(has_sides() ? "comparison" : unnamed_benchmark)}) {
      if (found.benchmark.empty()) found.benchmark = other;
    }
    if (side_) found.build = read_side_words(row[side_]).age == Age::older ? ref_label : cmp_label;
    read_axes(row, series, name, found);
    if (is_run_name) finish_run_name(table_, row, found);
    if (tool_.finish != nullptr) tool_.finish(table_, row, found);
    return found;
  }

  void read_axes(const Row& row, const Series& series, ColumnIndex name_column, Measurement& into) const {
    const Meanings& roles = roles_.at(group_of(row));
    bool needs_variant = !series.variant.empty();
    for (std::size_t column = 0; column < roles.size(); ++column) {
      const Heading& heading = table_.header[column];
      const std::string_view text = row[column];
      if (text.empty() || column == side_ ||
          (!roles[column].series.empty() && roles[column].series != series.name))
        continue;
      if (roles[column].role == ColumnRole::note)
        append_note(into, fmt::format("{}: {}", heading.text, text));
      if (roles[column].role != ColumnRole::axis &&
          (roles[column].role != ColumnRole::benchmark || column == name_column))
        continue;
      // It goes after the type axes, where nvbench prints OffsetT.
      if (!heading.key.ends_with("{ct}") && std::exchange(needs_variant, false))
        into.axes.set(tool_.series_axis, series.variant);
      if (tool_.layout == Layout::free && is_parameter_list(text)) {
        for (const auto& [key, value] : split_parameters(text)) add_axis(into.axes, key, value);
        continue;
      }
      const bool is_exponent = heading.unit == "pow2";
      std::string name = canonical_axis_name(
          heading.text.substr(0, is_exponent ? heading.text.find_last_of("([") : std::string::npos));
      if (name.empty()) name = "Case";
      // Some BLAS functions print "lda" where they mean "ldc".
      while (into.axes.find(name)) name += "_2";
      into.axes.set(name, axis_value(is_exponent && parse_integer(text) ? fmt::format("2^{}", text)
                                                                        : std::string(text)));
    }
    if (needs_variant) into.axes.set(tool_.series_axis, series.variant);
  }

  Measurement measure(const Row& row, const Series& series, std::optional<bool> verified) {
    Measurement found = identify(row, series);
    found.verified = verified;
    if (has_sides()) found.reported = status_in(cell(row, ColumnRole::status));
    figures_.read(row, series.name, found);
    append_note(found, table_.caption.log.warning_for(table_.caption.device_index, found.axes));
    is_unit_assumed_ |= found[assumed_unit_metric()].has_value();
    // Below a few percent, a utilization printed with two decimals says too little about the peak.
    if (found[bandwidth_metric] && found[utilization_metric] >= 0.05)
      peaks_[found.device].push_back(found[bandwidth_metric].value_or(0) /
                                     found[utilization_metric].value_or(1));
    return found;
  }

  const TextTable& table_;
  const Tool& tool_;
  const Meanings& meanings_;
  Collector& results_;
  FigureReader figures_;
  std::vector<Series> series_;
  /// With the axes settled, which in nvbench's CSV differ from one benchmark to the next.
  std::map<std::string_view, Meanings> roles_;
  ColumnIndex side_;
  std::map<std::string, std::vector<double>> peaks_;
  bool is_unit_assumed_ = false;
};

}  // namespace

void read_table(TextTable table, const Tool& tool, Collector& results) {
  if (tool.layout != Layout::free) results.recognise(tool.format);
  if (tool.read != nullptr) return tool.read(table, results);
  if (tool.prepare != nullptr) tool.prepare(table, results);
  const Meanings meanings = find_meanings(table, tool, results.options());
  for (const ColumnChoice& choice : results.options().columns) {
    for (std::size_t column = 0; column < meanings.size(); ++column) {
      if (is_chosen(choice, table.header, column)) results.mark_used(choice);
    }
  }
  if (tool.layout == Layout::free && std::ranges::none_of(meanings, is_figure, &Meaning::role)) {
    const auto names_side = [](const Heading& heading) { return read_side_words(heading.text).is_mentioned; };
    if (std::ranges::count_if(table.header.columns, names_side) > 1)
      results.warn(table.line,
                   "a table was not read, as no column has a unit of time or rate; --column gives one");
    return show_preview(table, meanings, false, true, results);
  }
  results.recognise(tool.format);
  if (tool.layout == Layout::free) fill_down(table, meanings);
  if (std::ranges::count(meanings, ColumnRole::time, &Meaning::role) == 0 && !table.header.has("skipped"))
    results.warn(std::nullopt, "a table has rates but no times, which verdicts need");
  TableReader(table, tool, meanings, results).read();
}

}  // namespace ks::benchmarks
