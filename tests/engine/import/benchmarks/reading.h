// Shorthand for the tests of the benchmark readers.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "engine/import/benchmarks/benchmarks.h"

namespace ks::test {

/// Fails the test if the text is not recognised.
inline Dataset benchmarks_in(std::string_view text, const LoadOptions& options = {}) {
  auto data = read_benchmarks(text, {"pasted"}, options);
  EXPECT_TRUE(data) << text;
  return std::move(data).value_or(Dataset());
}

inline double total_time_s(const std::vector<Measurement>& measurements) {
  double sum = 0;
  for (const Measurement& measurement : measurements) sum += measurement.time_s.value_or(0);
  return sum;
}

/// "scan T=I32 Elements=2^20" for each measurement.
inline std::vector<std::string> configurations_of(const Dataset& data) {
  std::vector<std::string> labels;
  for (const Measurement& measurement : data.measurements) {
    labels.push_back(measurement.benchmark + (measurement.axes.empty() ? "" : " ") +
                     measurement.axes.label());
  }
  return labels;
}

/// "14: row has no times; skipped" for each warning, with "-" where there is no line.
inline std::vector<std::string> warning_lines_of(const Dataset& data) {
  std::vector<std::string> texts;
  for (const Warning& warning : data.warnings) {
    texts.push_back((warning.line ? std::to_string(*warning.line) : "-") + ": " + warning.message);
  }
  return texts;
}

/// Matches a known figure that equals `expected` but for rounding.
inline auto is_figure(double expected, double relative_error = 1e-12) {
  return testing::Optional(testing::DoubleNear(expected, expected * relative_error));
}

}  // namespace ks::test
