// Seeded random results, written in each format and dressed as people save them, must read back.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/store/store.h"
#include "tests/engine/import/benchmarks/reading.h"

namespace ks::test {
namespace {

/// In a row, {0} is the size, {1} the time in the format's unit, and {2} the byte rate. Cells are
/// divided by "~", which stands for any separator.
struct FormatModel {
  const char* name;
  const char* head;
  const char* row;
  double unit_s;
  /// Per row. All have the row's time.
  std::size_t measurements = 1;
  const char* tail = "";
  bool has_named_columns = true;
};

void PrintTo(const FormatModel& format, std::ostream* out) {
  *out << format.name;
}

constexpr std::array format_models{
    FormatModel{"nvbench_markdown", "T{ct}~Elements{io}~Samples~GPU Time~Noise~GlobalMem BW\n",
                "I32~{0}~10x~{1} us~1.25%~{2} B/s\n", 1e-6},
    FormatModel{"nvbench_csv", "Benchmark~Device~Device Name~N~Skipped~Samples~GPU Time (sec)~Noise\n",
                "fill~0~Card~{0}~No~10~{1}~0.01\n", 1},
    FormatModel{"nvbench_compare", "N~Ref Time~Ref Noise~Cmp Time~Cmp Noise~%Diff~Status\n",
                "{0}~{1} ms~1.00%~{1} ms~1.00%~0.00%~SAME\n", 1e-3, 2},
    FormatModel{"offset_types", "T{ct}~Elements{io}~I32~u64~u64/i32 time\n", "I8~{0}~{1}~{1}~100.00%\n", 1e-6,
                2},
    FormatModel{"hipblas", "function~a_type~N~hipblas-Gflops~hipblas-GB/s~hipblas-us\n",
                "dot~f32_r~{0}~1.5~2.5~{1}\n", 1e-6},
    FormatModel{"rocblas", "N~incx~rocblas-Gflops~us\n", "{0}~1~1.5~{1}\n", 1e-6},
    FormatModel{"mixbench", "Compute iters~Flops/byte~ex.time~GFLOPS~GB/sec~Iops/byte~ex.time~GIOPS~GB/sec\n",
                "{0}~0.25~{1}~1.5~2.5~0.25~{1}~1.5~2.5\n", 1e-3, 2, "", false},
    FormatModel{"gbench_csv", "name~iterations~real_time~cpu_time~time_unit\n", "copy/{0}~10~{1}~1.5~ns\n",
                1e-9},
    FormatModel{"primbench_csv", "index~name~bytes_per_second~noise_percent\n", "0~size:{0}~{2}~0.5\n", 0},
    FormatModel{"gbench_console", "Benchmark Time CPU Iterations\n",
                "copy<long long>/{0}  {1} us  1.5 us  10\n", 1e-6},
    FormatModel{"gbench_json", "{\"context\": {\"num_cpus\": 1}, \"benchmarks\": [\n",
                R"({{"name": "copy/{0}", "real_time": {1}, "time_unit": "ms"}},)"
                "\n",
                1e-3, 1, "]}\n"},
    FormatModel{"nvbench_json", "{\"devices\": [], \"benchmarks\": [{\"name\": \"fill\", \"states\": [\n",
                R"({{"axis_values": [{{"name": "N", "value": "{0}"}}], "summaries": [)"
                R"({{"tag": "nv/cold/time/gpu/mean", "data": [{{"name": "value", "value": "{1}"}}]}}]}},)"
                "\n",
                1, 1, "]}]}\n"},
    FormatModel{"primbench_json", "{\"context\": {}, \"specializations\": [\n",
                R"({{"name": "size: {0}", "calls": {{"ms_per_batch": {1}, "kernel_calls_per_batch": 1}}}},)"
                "\n",
                1e-3, 1, "]}\n"},
};

struct TrueResult {
  std::string size;
  double time = 0;
};

class BenchmarkProperties : public testing::TestWithParam<FormatModel> {
 protected:
  int pick(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

  /// Fills truth_, and returns the lines with "~" between cells.
  std::vector<std::string> write_lines() {
    truth_.clear();
    std::vector<std::string> lines{GetParam().head};
    for (int row = 0, rows = 1 + pick(6); row < rows; ++row) {
      const TrueResult& result = truth_.emplace_back(
          TrueResult{std::to_string(1000 * row + 2 + pick(998)), (1 + pick(90'000)) / 100.0});
      lines.push_back(fmt::format(fmt::runtime(GetParam().row), result.size,
                                  fmt::format("{:.2f}", result.time), result.size));
    }
    return lines;
  }

  std::string dress(const std::vector<std::string>& lines) {
    const bool is_table = lines[0].find('~') != std::string::npos;
    const std::string separator =
        std::array{",", ";", "\t", " | ", " "}.at(static_cast<std::size_t>(pick(5)));
    const bool is_quoted = separator.size() == 1 && separator != " " && pick(2) == 0;
    const bool has_decimal_commas = (separator != "," || is_quoted) && pick(2) == 0;
    const bool is_upper = is_table && pick(4) == 0;
    const int rotation = GetParam().has_named_columns ? pick(4) : 0;
    const char* line_end =
        std::array{"\n", "\r\n", "\n\n", "\x1b[0m\n"}.at(static_cast<std::size_t>(pick(4)));
    std::string text = pick(2) == 0 ? "Results of the night\n\n" : "";
    for (const std::string& line : lines) {
      std::vector<std::string> cells;
      for (const std::string_view piece : split(trim(line), '~')) {
        std::string& cell = cells.emplace_back(is_upper ? to_upper(piece) : piece);
        if (is_table && has_decimal_commas && &line != lines.data()) std::ranges::replace(cell, '.', ',');
        if (is_table && is_quoted) cell = fmt::format("\"{}\"", cell);
      }
      if (is_table) std::rotate(cells.begin(), cells.begin() + rotation, cells.end());
      text += join(cells, separator) + line_end;
    }
    return text + GetParam().tail;
  }

  static std::string undressed(const std::vector<std::string>& lines) {
    std::string text = join(lines, "");
    std::ranges::replace(text, '~', ',');
    return text;
  }

  /// The first `rows` results must be there, in order.
  void expect_truth(const Dataset& data, std::size_t rows) const {
    ASSERT_GE(data.measurements.size(), rows * GetParam().measurements);
    for (std::size_t i = 0; i < rows * GetParam().measurements; ++i) {
      const TrueResult& result = truth_[i / GetParam().measurements];
      const Measurement& read = data.measurements[i];
      EXPECT_EQ(std::ranges::count(read.axes, result.size, &AxisValue::value), 1) << read.axes.label();
      if (GetParam().unit_s == 0) {
        EXPECT_EQ(read[bandwidth_metric], parse_real(result.size));
      } else {
        EXPECT_THAT(read.time_s, is_figure(result.time * GetParam().unit_s));
      }
    }
  }

  std::mt19937 random_{20240529};
  std::vector<TrueResult> truth_;
};

TEST_P(BenchmarkProperties, AnyWayOfSavingGivesTheSameResults) {
  for (int round = 0; round < 40; ++round) {
    const std::string text = dress(write_lines());
    SCOPED_TRACE(text);
    const Dataset data = benchmarks_in(text);
    ASSERT_EQ(data.measurements.size(), truth_.size() * GetParam().measurements);
    expect_truth(data, truth_.size());
  }
}

TEST_P(BenchmarkProperties, ACutKeepsTheRowsBeforeItAndNeverPassesAWrongTimeSilently) {
  for (int round = 0; round < 40; ++round) {
    auto lines = write_lines();
    if (truth_.size() < 2) continue;
    lines.back().resize(1 + static_cast<std::size_t>(pick(static_cast<int>(lines.back().size()) - 1)));
    const std::string text = undressed(lines);
    SCOPED_TRACE(text);
    const Dataset data = benchmarks_in(text);
    const auto last_line = std::ranges::count(text, '\n') + 1;
    const bool is_named =
        std::ranges::any_of(data.warnings, [&](const Warning& warning) { return warning.line == last_line; });
    // A cut in the last cell may leave a row that is whole in all but a lesser figure.
    expect_truth(data, truth_.size() - (is_named ? 1 : 0));
  }
}

TEST_P(BenchmarkProperties, SavingAndReopeningLosesNothing) {
  const Dataset data = benchmarks_in(undressed(write_lines()) + GetParam().tail);
  ASSERT_FALSE(data.measurements.empty());
  const TemporaryFolder folder;
  save_dataset(data, folder / "saved.kscope");
  const Dataset reopened = read_store(folder / "saved.kscope");
  EXPECT_EQ(reopened.measurements, data.measurements);
  EXPECT_EQ(reopened.devices, data.devices);
}

INSTANTIATE_TEST_SUITE_P(EveryFormat, BenchmarkProperties, testing::ValuesIn(format_models),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace ks::test
