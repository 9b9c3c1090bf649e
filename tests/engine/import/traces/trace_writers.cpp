#include "tests/engine/import/traces/trace_writers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iomanip>
#include <numeric>
#include <random>
#include <sstream>

#include "engine/base/text.h"
#include "engine/import/traces/chrome/chrome_trace.h"
#include "engine/import/traces/csv/csv_trace.h"
#include "engine/import/traces/sqlite/database.h"
#include "tests/engine/import/traces/trace_support.h"

namespace ks::test {
namespace {

using WrittenKernels = std::vector<WrittenKernel>;
using WrittenRow = std::vector<std::string>;

std::string in_quotes(const std::string& text, char quote, char escape) {
  std::ostringstream stream;
  stream << std::quoted(text, quote, escape);
  return stream.str();
}

std::string as_microseconds(Nanoseconds time) {
  return fmt::format("{}.{:03}", time / 1000, time % 1000);
}

template <class MakeRow>
std::string written_csv(std::vector<WrittenRow> rows, const WrittenKernels& kernels, std::uint64_t seed,
                        MakeRow make_row) {
  std::mt19937_64 random(seed);
  const char separator = ",;\t|"[seed % 4];
  const bool quote_all = random() % 2 == 0;
  const std::string_view line_end = std::array{"\n", "\r\n", "\n\n"}[random() % 3];
  std::vector<std::size_t> order(rows.front().size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random);
  if (random() % 2 == 0) std::ranges::transform(rows.front(), rows.front().begin(), &to_upper);
  for (const WrittenKernel& kernel : kernels) rows.push_back(make_row(kernel));

  std::string text = random() % 2 == 0 ? "\xef\xbb\xbf" : "A title\n";
  for (const WrittenRow& row : rows) {
    for (const std::size_t column : order) {
      const bool quoted = quote_all || row[column].find_first_of(",;\t|\"\n") != std::string::npos;
      text += quoted ? in_quotes(row[column], '"', '"') : row[column];
      text += column == order.back() ? line_end : std::string_view(&separator, 1);
    }
  }
  return text;
}

std::string written_amd_csv(const WrittenRow& header, const WrittenKernels& kernels, std::uint64_t seed) {
  return written_csv({header}, kernels, seed, [](const WrittenKernel& kernel) {
    return WrittenRow{kernel.name + ".kd", "1", std::to_string(kernel.begin), std::to_string(kernel.end)};
  });
}

template <class MakeEvent>
std::string written_json(const WrittenKernels& kernels, std::uint64_t seed, MakeEvent make_event) {
  std::vector<std::string> events;
  for (const WrittenKernel& kernel : kernels) {
    std::string name = in_quotes(kernel.name, '"', '\\');
    if (name.find('\n') != std::string::npos) name = replaced_everywhere(name, "\n", "\\n");
    events.push_back(make_event(kernel, name));
    events.emplace_back(
        R"({"ph":"X","cat":"cpu_op","args":{"inner":[{},{"ph":"X","cat":"kernel","ts":1,"dur":1}]}})");
  }
  return fmt::format(R"({{"traceEvents":[{}],"after":[{{}},{{"ph":"X","cat":"kernel","ts":1,"dur":1}}]}})",
                     fmt::join(events, std::array{",", ",\n  ", "\r\n,"}[seed % 3]));
}

std::string written_database(const std::string& fixture, const std::string& table,
                             const std::string& name_table, const std::string& name_column,
                             const WrittenKernels& kernels) {
  std::string sql = trace_fixture_text(fixture) + "DELETE FROM " + table +
                    "; DROP TABLE IF EXISTS TARGET_INFO_SESSION_START_TIME;";
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    sql += fmt::format("INSERT INTO {} VALUES ({}, {}); INSERT INTO {} (start, end, {}) VALUES ({}, {}, {});",
                       name_table, 100 + i, in_quotes(kernels[i].name, '\'', '\''), table, name_column,
                       kernels[i].begin, kernels[i].end, 100 + i);
  }
  return database_bytes(sql);
}

std::string written_rocprof_csv(const WrittenKernels& kernels, std::uint64_t seed) {
  return written_amd_csv({"KernelName", "gpu-id", "BeginNs", "EndNs"}, kernels, seed);
}

std::string written_rocprofv2_csv(const WrittenKernels& kernels, std::uint64_t seed) {
  return written_amd_csv({"Kernel_Name", "GPU_ID", "Start_Timestamp", "End_Timestamp"}, kernels, seed);
}

std::string written_rocprofv3_csv(const WrittenKernels& kernels, std::uint64_t seed) {
  return written_amd_csv({"Kernel_Name", "Agent_Id", "Start_Timestamp", "End_Timestamp"}, kernels, seed);
}

std::string written_nsys_csv(const WrittenKernels& kernels, std::uint64_t seed) {
  return written_csv({{"Start (ns)", "Duration (ns)", "Strm", "Name"}}, kernels, seed,
                     [](const WrittenKernel& kernel) {
                       return WrittenRow{std::to_string(kernel.begin),
                                         std::to_string(kernel.end - kernel.begin), "7", kernel.name};
                     });
}

std::string written_nvprof_csv(const WrittenKernels& kernels, std::uint64_t seed) {
  return written_csv({{"Start", "Duration", "Stream", "Name"}, {"us", "µs", "", ""}}, kernels, seed,
                     [](const WrittenKernel& kernel) {
                       return WrittenRow{as_microseconds(kernel.begin),
                                         as_microseconds(kernel.end - kernel.begin), "7",
                                         kernel.name + " [12]"};
                     });
}

std::string written_pytorch_json(const WrittenKernels& kernels, std::uint64_t seed) {
  return written_json(kernels, seed, [](const WrittenKernel& kernel, const std::string& name) {
    return fmt::format(
        R"({{"ph": "X", "cat": "kernel", "name": {}, "pid": 0, "tid": 7, "ts": {}, "dur": {}}})", name,
        as_microseconds(kernel.begin), as_microseconds(kernel.end - kernel.begin));
  });
}

std::string written_rocprof_json(const WrittenKernels& kernels, std::uint64_t seed) {
  return written_json(kernels, seed, [](const WrittenKernel& kernel, const std::string& name) {
    return fmt::format(
        R"({{"ph":"X","name":{},"pid":"6","ts":"{}","dur":"0","args":{{"BeginNs":"{}","EndNs":"{}","dev-id":"0"}}}})",
        name, kernel.begin / 1000, kernel.begin, kernel.end);
  });
}

std::string written_nsight(const WrittenKernels& kernels, std::uint64_t /*seed*/) {
  return written_database("nsight.sql", "CUPTI_ACTIVITY_KIND_KERNEL", "StringIds", "demangledName", kernels);
}

std::string written_rocpd(const WrittenKernels& kernels, std::uint64_t /*seed*/) {
  return written_database("rocpd.sql", "rocpd_kernel_dispatch_0a1b",
                          "rocpd_info_kernel_symbol_0a1b (id, display_name)", "kernel_id", kernels);
}

}  // namespace

std::vector<WrittenKernel> random_kernels(std::uint64_t seed, std::size_t count) {
  constexpr std::array pieces{"scan", "<int, 4>",       "\"",   ";", "|", "'", "µ", "\\", " ",
                              "\n",   R"(},{"ph":"X")", "(a,b)"};
  std::mt19937_64 random(seed);
  std::vector<WrittenKernel> kernels(count);
  for (WrittenKernel& kernel : kernels) {
    kernel.name = "k";
    for (auto length = random() % 30; length > 0; --length) kernel.name += pieces[random() % pieces.size()];
    kernel.name += 'z';
    kernel.begin = 1'700'000'000'000'000'000 + static_cast<Nanoseconds>(random() % 1'000'000'000);
    kernel.end = kernel.begin + static_cast<Nanoseconds>(random() % 5'000'000);
  }
  return kernels;
}

std::vector<WrittenKernel> kernels_in(const Dataset& data) {
  std::vector<WrittenKernel> kernels;
  data.dispatches.for_each([&](const Dispatch& row) {
    if (data.dispatches.activity(row) == Activity::kernel)
      kernels.push_back({data.dispatches.names[row.name], row.begin, row.end});
  });
  return kernels;
}

std::vector<TraceWriter> trace_writers() {
  return {{"RocprofCsv", &written_rocprof_csv, &read_csv_trace},
          {"Rocprofv2Csv", &written_rocprofv2_csv, &read_csv_trace},
          {"Rocprofv3Csv", &written_rocprofv3_csv, &read_csv_trace},
          {"NsightCsv", &written_nsys_csv, &read_csv_trace},
          {"NvprofCsv", &written_nvprof_csv, &read_csv_trace},
          {"PyTorchJson", &written_pytorch_json, &read_chrome_trace},
          {"RocprofJson", &written_rocprof_json, &read_chrome_trace},
          {"NsightSqlite", &written_nsight, &read_database},
          {"Rocpd", &written_rocpd, &read_database}};
}

}  // namespace ks::test
