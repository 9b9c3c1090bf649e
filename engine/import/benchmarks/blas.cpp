#include "engine/import/benchmarks/blas.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/benchmarks/tables/configuration_columns.h"

namespace ks::benchmarks {
namespace {

ColumnIndex find_blas_time(const Header& header) {
  return header.find({"hipblasus", "rocblasus", "us", "\u00b5s", "hipblas\u00b5s"});
}

ColumnIndex find_blas_flops(const Header& header) {
  return header.find({"hipblasgflops", "rocblasgflops", "hipblasltgflops"});
}

ColumnIndex find_blas_bytes(const Header& header) {
  return header.find({"hipblasgb/s", "rocblasgb/s", "hipblasltgb/s"});
}

/// Results, the CPU reference, error norms, clock readings and iteration counts.
bool is_blas_argument(const Heading& heading) {
  constexpr std::array marks{"flops", "gb/s", "norm", "error", "cpu", "freq", "clk", "iters", "\u00b5s"};
  const auto holds = [&](const char* mark) { return heading.key.find(mark) != std::string::npos; };
  return !heading.key.empty() && heading.key != "function" && heading.key != "us" &&
         !heading.key.ends_with("blasus") && std::ranges::none_of(marks, holds);
}

/// The benches' own spelling, whatever the letter case of the file.
std::string blas_argument_name(const Heading& heading) {
  // hipblaslt-bench numbers its header, as in "[0]:transA".
  const std::string_view name = std::string_view(heading.text).substr(heading.text.rfind(':') + 1);
  for (const char* known : {"M", "N", "K", "KL", "KU", "transA", "transB"}) {
    if (equals_ignoring_case(name, known)) return known;
  }
  return to_lower(name);
}

/// "(1: 0)" is 1, and "(1: 2)" is "1+2i".
std::string scalar_value(std::string_view cell) {
  if (!cell.starts_with('(') || !cell.ends_with(')')) return axis_value(cell);
  const std::string_view inside = cell.substr(1, cell.size() - 2);
  const auto mark = inside.find_first_of(":,");
  if (mark == std::string_view::npos) return axis_value(inside);
  const auto real = parse_real(trim(inside.substr(0, mark)));
  const auto imaginary = parse_real(trim(inside.substr(mark + 1)));
  if (!real || !imaginary) return std::string(cell);
  return *imaginary == 0 ? fmt::format("{}", *real) : fmt::format("{}{:+}i", *real, *imaginary);
}

/// The bench also takes BLAS's one-letter names for types.
std::string blas_type_name(std::string_view type) {
  constexpr std::array names{"f16_r", "f32_r", "f64_r", "f32_c", "f64_c"};
  const auto letter = type.size() == 1 ? std::string_view("hsdcz").find(type[0]) : std::string_view::npos;
  return letter == std::string_view::npos ? to_lower(type) : names.at(letter);
}

/// Every row prints five types and alpha. They are axes only where they differ from T and from 1.
Axes read_blas_axes(const TextTable& table, const Row& row, const std::vector<std::size_t>& arguments,
                    std::string_view function) {
  const auto a_type = table.header.find({"atype"});
  const std::string type = blas_type_name(a_type ? row[a_type] : table.caption.precision);
  Axes axes;
  if (!type.empty()) axes.set("T", type);
  for (const std::size_t column : arguments) {
    const Heading& heading = table.header[column];
    if (row[column].empty()) continue;
    if (heading.key == "computetypegemm" && !function.ends_with("_ex")) continue;
    const bool is_type = heading.key.ends_with("type");
    std::string value = is_type ? to_lower(row[column]) : scalar_value(row[column]);
    if ((is_type && value == type) || (heading.key == "alpha" && value == "1")) continue;
    if (value.size() == 1) value = to_upper(value);
    // Some functions print "lda" where they mean "ldc".
    const std::string name = blas_argument_name(heading);
    axes.set(axes.find(name) ? name + "_2" : name, std::move(value));
  }
  return axes;
}

}  // namespace

bool is_blas_header(const Header& header) {
  if (!find_blas_time(header)) return false;
  // Functions that do no arithmetic, such as copy and iamax in old versions, print only a time.
  return find_blas_flops(header) || find_blas_bytes(header) ||
         header.find({"hipblasus", "rocblasus", "incx", "lda"});
}

void read_blas_table(const TextTable& table, Collector& results) {
  const Header& header = table.header;
  const auto is_hipblas = [](const Heading& heading) { return heading.key.starts_with("hipblas"); };
  const std::string tool = std::ranges::any_of(header.columns, is_hipblas) ? "hipblas" : "rocblas";
  results.recognise(tool + "-bench");
  const std::size_t time = find_blas_time(header).value_or(0);
  std::vector<std::size_t> arguments;
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (is_blas_argument(header[column])) arguments.push_back(column);
  }
  const auto columns = sort_out_remarks(table, table.whole_rows(), arguments, time, results);
  table.read_rows(results, [&](const Row& row) {
    Measurement measurement{.benchmark = to_lower(row[header.find({"function"})]),
                            .device = table.caption.device};
    if (measurement.benchmark.empty()) measurement.benchmark = table.caption.function;
    if (measurement.benchmark.empty()) measurement.benchmark = tool;
    measurement.axes = read_blas_axes(table, row, columns.axes, measurement.benchmark);
    columns.add_remarks(header, row, measurement);
    measurement.time_s = table.time_in(row, time, 1e-6, results);
    measurement.metrics.set(flop_rate_metric, table.rate_in(row, find_blas_flops(header), "G", results));
    measurement.metrics.set(bandwidth_metric, table.rate_in(row, find_blas_bytes(header), "G", results));
    measurement.sample_count = parse_count(row[header.find({"hotiters"})]);
    results.add(row.line, std::move(measurement));
  });
}

}  // namespace ks::benchmarks
