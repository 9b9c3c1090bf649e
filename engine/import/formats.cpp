#include "engine/import/formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/text.h"
#include "engine/import/benchmarks/benchmarks.h"
#include "engine/import/limits.h"
#include "engine/import/traces/chrome/chrome_trace.h"
#include "engine/import/traces/csv/csv_trace.h"
#include "engine/import/traces/csv/ncu_csv.h"
#include "engine/import/traces/other_profiles.h"
#include "engine/import/traces/rocprofv3_json.h"
#include "engine/import/traces/sqlite/database.h"
#include "engine/import/unknown_format.h"

namespace ks {
namespace {

struct StreamedFormat {
  std::optional<Trace> (*read)(Input&, const TraceOptions&);
  std::string_view names;
};

/// Each is offered the input in turn. Benchmark results, which may lie anywhere in prose, come last.
constexpr std::array streamed_formats{
    StreamedFormat{
        &read_database,
        ".kscope files; the databases of Nsight Systems, nvprof, rocprofv3 (rocpd), rocprof-compute and "
        "rocmProfileData"},
    StreamedFormat{&read_rocprofv3_json, "rocprofv3 JSON"},
    StreamedFormat{&read_chrome_trace,
                   "Chrome trace JSON of PyTorch, JAX, TensorFlow, ONNX Runtime, Proton and rocprof"},
    StreamedFormat{&read_csv_trace, "CSV traces of rocprof, rocprofv2, rocprofv3, Nsight Systems and nvprof"},
    StreamedFormat{&read_ncu_csv, "Nsight Compute CSV"},
};

/// Files that people are likely to try, and what to open in their place.
void refuse_near_miss(const Input& input, std::string_view head) {
  if (head.starts_with("NVIDIA Tegra Profiler Report")) {
    input.refuse(
        "it is an Nsight Systems report; open the file that `nsys export --type sqlite` makes from it");
  }
  constexpr std::size_t tar_magic_offset = 257;
  if (head.starts_with("PK\3\4") ||
      (head.size() > tar_magic_offset && head.substr(tar_magic_offset).starts_with("ustar"))) {
    input.refuse("it is an archive; unpack it and open the folder");
  }
  if (head.starts_with("BZh9") || head.starts_with("\3757zXZ"))
    input.refuse("only gzip and zstd can be read; decompress it first");
}

/// A crash or a bad copy leaves NUL bytes in a text. Binary data has other control characters too.
bool is_binary(std::string_view head) {
  const std::string_view start = head.substr(0, 4096);
  const auto is_control = [](unsigned char c) { return c != 0 && c < '\a'; };
  return start.find('\0') != std::string_view::npos && std::ranges::any_of(start, is_control);
}

void refuse_nul_byte(const Input& input, std::string_view text) {
  const std::size_t nul = text.find('\0');
  if (nul == std::string_view::npos) return;
  throw Error(
      ErrorKind::bad_input,
      fmt::format("{}:{}: the line holds a NUL byte, so the text is damaged; mend the line or copy the "
                  "file again",
                  input.source().name, std::ranges::count(text.substr(0, nul), '\n') + 1));
}

/// Throws if the text is damaged, or a profiler's table that cannot be used.
std::optional<Trace> read_benchmark_text(Input& input, const LoadOptions& options) {
  const auto text = input.read_text(limits::benchmark_text_bytes);
  if (!text) {
    input.refuse(
        fmt::format("it is not a known trace, and is larger than the limit of {} MiB for benchmark results",
                    limits::benchmark_text_bytes / limits::mebibyte));
  }
  std::optional<TablePreview> unread;
  LoadOptions watched = options;
  watched.table_found = [&](const TablePreview& table) {
    if (!unread && !table.is_read) unread = table;
    if (options.table_found) options.table_found(table);
  };
  auto results = read_benchmarks(*text, input.source(), watched);
  if (results && (results->format != plain_table_format || !options.columns.empty()))
    return Trace{std::move(*results)};
  if (!results) refuse_nul_byte(input, *text);
  // A profiler's statistics have times too, but they are no benchmark's.
  const auto explanation = explain_csv_without_events(*text);
  const bool has_own_times = results && !results->measurements.empty() && results->measurements[0].time_s;
  if (explanation && !(has_own_times && explanation->starts_with("its kernels have no timestamps")))
    input.refuse(*explanation);
  if (results) return Trace{std::move(*results)};
  if (!unread) return std::nullopt;
  throw UnknownFormat(
      input.source().name,
      fmt::format("not a known format: no column of the table at line {} has a unit of time or rate. "
                  "Give it one, as in --column 'HEADING=time:ms'",
                  unread->line));
}

Trace read_any_format(Input& input, const LoadOptions& options, const TraceOptions& trace_options) {
  refuse_near_miss(input, input.head());
  for (const StreamedFormat& format : streamed_formats) {
    if (auto trace = format.read(input, trace_options)) return std::move(*trace);
  }
  const std::string& name = input.source().name;
  if (const auto explanation = explain_other_profile(input.head())) input.refuse(*explanation);
  if (trim(input.head()).empty())
    throw UnknownFormat(name, input.damage().empty() ? "it is empty" : input.damage());
  if (!is_binary(input.head())) {
    if (auto results = read_benchmark_text(input, options)) return std::move(*results);
  }
  throw UnknownFormat(name, input.damage().empty() ? "not a known format" : input.damage());
}

std::string unknown_format_message(const std::string& file, std::string_view what_it_is) {
  std::vector<std::string> names = benchmark_format_names();
  for (const StreamedFormat& format : streamed_formats) names.emplace_back(format.names);
  return fmt::format("{}: {}. These can be read, also as gzip or zstd: {}", file, what_it_is,
                     join(names, "; "));
}

}  // namespace

UnknownFormat::UnknownFormat(const std::string& file, std::string_view what_it_is)
    : Error(ErrorKind::bad_input, unknown_format_message(file, what_it_is)) {}

Trace read_input(Input& input, const LoadOptions& options, TimeWindow window) {
  Trace trace = read_any_format(input, options, {window, options.time_unit_s});
  if (!input.damage().empty()) {
    auto& warnings = trace.data.warnings;
    warnings.insert(warnings.begin(),
                    {input.source().name, {}, input.damage() + "; what came before is read", Loss::failed});
  }
  return trace;
}

}  // namespace ks
