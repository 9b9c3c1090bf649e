#include "engine/import/benchmarks/columns/quirks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "engine/base/text.h"
#include "engine/import/benchmarks/primbench.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/benchmarks/run_name.h"

namespace ks::benchmarks {
namespace {

/// The benches' own spelling, whatever the letter case of the file.
std::string blas_argument_name(std::string_view heading) {
  // hipblaslt-bench numbers its header, as in "[0]:transA".
  const std::string_view name = heading.substr(heading.rfind(':') + 1);
  for (const char* known : {"M", "N", "K", "KL", "KU", "transA", "transB"}) {
    if (equals_ignoring_case(name, known)) return known;
  }
  return to_lower(name);
}

/// "(1: 0)" is 1, and "(1: 2)" is "1+2i".
std::string scalar_value(std::string_view cell) {
  if (!cell.starts_with('(') || !cell.ends_with(')')) return std::string(cell);
  const std::string_view inside = cell.substr(1, cell.size() - 2);
  const auto mark = inside.find_first_of(":,");
  if (mark == std::string_view::npos) return axis_value(inside);
  const auto real = parse_real(trim(inside.substr(0, mark)));
  const auto imaginary = parse_real(trim(inside.substr(mark + 1)));
  if (!real || !imaginary) return std::string(cell);
  return *imaginary == 0 ? fmt::format("{}", *real) : fmt::format("{}{:+}i", *real, *imaginary);
}

/// The types that mixbench's first header row names, or else what its versions with that many print.
std::vector<std::string> mixbench_types(const TextTable& table, std::size_t count, Collector& results) {
  constexpr std::array<std::pair<std::string_view, const char*>, 5> names{{{"packed single", "F32x2"},
                                                                           {"single", "F32"},
                                                                           {"double", "F64"},
                                                                           {"half", "F16x2"},
                                                                           {"integer", "I32"}}};
  const std::string lower = to_lower(table.line_above);
  std::vector<std::string> types;
  for (std::string_view rest = lower; !rest.empty();) {
    const auto name =
        std::ranges::find_if(names, [&](const auto& entry) { return rest.starts_with(entry.first); });
    if (name != names.end()) types.emplace_back(name->second);
    rest.remove_prefix(name == names.end() ? 1 : name->first.size());
  }
  if (types.size() == count) return types;
  types.clear();
  if (count == 3) types = {"F32", "F64", "I32"};
  if (count == 4) types = {"F32", "F64", "F16x2", "I32"};
  if (count == 5) types = {"F32", "F32x2", "F64", "F16x2", "I32"};
  while (types.size() < count) types.push_back(fmt::format("type {}", types.size() + 1));
  results.warn(table.line,
               fmt::format("the row that names the data types is missing; assumed {}", join(types, ", ")));
  return types;
}

/// Two times that round to the printed whole numbers and have the printed change, which has four decimals.
std::pair<double, double> unrounded_times(double old_time, double new_time, double ratio) {
  if (old_time > 0 && new_time > 0 && std::abs(new_time / old_time - ratio) <= 5e-5)
    return {old_time, new_time};
  const double low = std::max({0.0, old_time - 0.5, (new_time - 0.5) / ratio});
  const double high = std::min(old_time + 0.5, (new_time + 0.5) / ratio);
  const bool keeps_old = old_time > 0 && (low > high || (low <= old_time && old_time <= high));
  const double time = keeps_old ? old_time : (low + high) / 2;
  return {time, time * ratio};
}

}  // namespace

void prepare_blas(TextTable& table, Collector& /*results*/) {
  table.caption.heading = table.caption.function;
  const auto is_hipblas = [](const Heading& heading) { return heading.key.starts_with("hipblas"); };
  if (table.caption.heading.empty())
    table.caption.heading = std::ranges::any_of(table.header.columns, is_hipblas) ? "hipblas" : "rocblas";
}

/// Every row prints five types and alpha. They are axes only where they differ from T and from 1.
void finish_blas(const TextTable& table, const Row& row, Measurement& into) {
  if (!row[table.header.find({"function"})].empty()) into.benchmark = to_lower(into.benchmark);
  const auto a_type = table.header.find({"atype"});
  std::string type = to_lower(a_type ? row[a_type] : table.caption.precision);
  // The bench also takes BLAS's one-letter names for types.
  if (const auto letter = std::string_view("hsdcz").find(type);
      type.size() == 1 && letter != std::string::npos)
    type = std::array{"f16_r", "f32_r", "f64_r", "f32_c", "f64_c"}.at(letter);
  const Axes printed = std::exchange(into.axes, {});
  if (!type.empty()) into.axes.set("T", type);
  for (const auto& [name, cell] : printed) {
    const std::string key = Heading(name).key;
    if (key == "computetypegemm" && !into.benchmark.ends_with("_ex")) continue;
    const bool is_type = key.ends_with("type");
    const std::string value = is_type ? to_lower(cell) : scalar_value(cell);
    if ((is_type && value == type) || (key == "alpha" && value == "1")) continue;
    into.axes.set(blas_argument_name(name), value.size() == 1 ? to_upper(value) : value);
  }
}

void prepare_comparison(TextTable& table, Collector& results) {
  if (table.caption.heading == "base" && !table.caption.program.empty()) table.caption.heading.clear();
  if (table.header.has("refnoise")) return;
  results.warn(std::nullopt,
               "a compare table has no noise columns; compare the two JSON files for surer verdicts");
}

void prepare_gbench_comparison(TextTable& table, Collector& results) {
  const auto name = table.header.find({"benchmark"}).value_or(0);
  std::set<std::string> names;
  for (const Row& row : table.rows) names.emplace(row[name]);
  // Where there are repetitions, their mean stands for them.
  std::erase_if(table.rows, [&](const Row& row) {
    const std::string run(row[name]);
    const std::string stem = run.substr(0, run.rfind('_'));
    const bool is_summed_up = names.contains(stem + "_mean") && names.contains(stem + "_stddev");
    return run.ends_with("_pvalue") || run.ends_with("_BigO") || run.ends_with("_RMS") ||
           (is_summed_up && run != stem + "_mean") ||
           (names.contains(run + "_mean") && names.contains(run + "_stddev"));
  });
  const auto old_time = table.header.find({"timeold"}).value_or(0);
  const auto new_time = table.header.find({"timenew"}).value_or(0);
  for (Row& row : table.rows) {
    const auto change = parse_real(row[table.header.find({"time"})]);
    const auto before = parse_real(row[old_time]);
    const auto after = parse_real(row[new_time]);
    if (row.cells.size() != table.header.size() || !change || !before || !after || *change <= -1) continue;
    std::string& run = row.cells[name];
    if (run.ends_with("_mean") && names.contains(run.substr(0, run.size() - 4) + "stddev"))
      run.resize(run.size() - 5);
    if (*before == 0 || *after == 0)
      results.tally(row.line, "a time is printed as 0, so only its change is known and its size is a guess",
                    run);
    const auto [ref, cmp] = unrounded_times(*before, *after, 1 + *change);
    row.cells[old_time] = fmt::format("{:.9f}", ref);
    row.cells[new_time] = fmt::format("{:.9f}", cmp);
  }
}

/// Each data type has four columns: operations per byte, time, operation rate and bandwidth.
void prepare_mixbench(TextTable& table, Collector& results) {
  table.caption.heading = "mixbench";
  auto& columns = table.header.columns;
  const auto iterations = table.header.find({"computeiters"});
  if (iterations) columns[*iterations] = Heading("N");
  const auto types = mixbench_types(table, std::ranges::count(columns, "extime", &Heading::key), results);
  auto type = types.begin();
  for (std::size_t time = 0; time < columns.size(); ++time) {
    if (columns[time].key != "extime") continue;
    if (time + 2 >= columns.size() || !is_among(columns[time + 1].key, "gflops giops") ||
        columns[time + 2].key != "gb/sec") {
      table.rows.clear();
      return results.skip_row(
          table.line, "the table's columns were reordered, and only their order tells each one's data type");
    }
    if (time > 0 && !iterations) columns[time - 1] = Heading("Intensity");
    for (std::size_t i = time > 0 && !iterations ? time - 1 : time; i <= time + 2; ++i)
      columns[i].series = *type;
    ++type;
    // A device that lacks the type prints a time of zero.
    for (Row& row : table.rows) {
      const std::string figures = to_lower(fmt::format("{} {}", row[time], row[time + 2]));
      const bool is_undefined =
          figures.find("nan") != std::string::npos || figures.find("inf") != std::string::npos;
      if (parse_real(row[time]) == 0.0 || is_undefined) row.cells[time] = "n/a";
    }
  }
}

/// Until 2022, "Batch" was the sample count that followed "Batch GPU".
void prepare_nvbench(TextTable& table, Collector& /*results*/) {
  const auto time = table.header.find({"batchgpu"});
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    if (table.header[column].key == "batch" && (time == column - 1 || time == column + 1))
      table.header.columns[column].key.clear();
  }
}

/// CUB's algorithms are called "device_select_if" in prose, and "select_if" as workloads.
void prepare_offset_types(TextTable& table, Collector& /*results*/) {
  std::string& heading = table.caption.heading;
  if (heading.size() > 7 && to_lower(heading).starts_with("device_")) heading.erase(0, 7);
}

void finish_primbench(const TextTable& table, const Row& row, Measurement& into) {
  into.benchmark = "primbench";
  into.axes = split_parameters(row[table.header.find({"name"})]);
  if (is_affirmative(row[table.header.find({"noisetimeout"})])) into.note = noise_timeout_note;
}

/// "test_scan[1024-int32]", with the saved run after it where runs are compared.
void finish_pytest(const TextTable& /*table*/, const Row& /*row*/, Measurement& into) {
  const std::string name = into.benchmark;
  const auto run = name.ends_with(')') ? name.rfind(" (") : std::string::npos;
  const auto open = name.find('[');
  const auto close = name.rfind(']', run);
  into.benchmark = name.substr(0, std::min(open, run));
  if (close != std::string::npos && open < close) {
    for (const std::string_view value : split(std::string_view(name).substr(open + 1, close - open - 1), '-'))
      add_axis(into.axes, "Arg", value);
  }
  if (run != std::string::npos) into.axes.set("Run", name.substr(run + 2, name.size() - run - 3));
}

void finish_run_name(const TextTable& /*table*/, const Row& /*row*/, Measurement& into) {
  RunName run = split_run_name(into.benchmark);
  into.benchmark = std::move(run.benchmark);
  for (const auto& [name, value] : into.axes) add_axis(run.axes, name, value);
  into.axes = std::move(run.axes);
}

}  // namespace ks::benchmarks
