#include "engine/import/benchmarks/nvbench/run_log.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"

namespace ks::benchmarks {
namespace {

/// The first sentence, without the figures in brackets, which differ each time that it is printed.
std::string gist_of_warning(std::string_view text) {
  text = text.substr(0, std::min(text.find(". "), text.find(" on sample")));
  std::string gist;
  for (auto open = text.find(" ("); open != std::string_view::npos; open = text.find(" (")) {
    gist += text.substr(0, open);
    text.remove_prefix(std::min(text.find(')', open), text.size() - 1) + 1);
  }
  return gist.append(text);
}

}  // namespace

/// The log has spaces between axes, so of a name only the last word counts, and of a value the first.
std::string LoggedBenchmark::warning_for(std::string_view device_index, const Axes& state) const {
  if (warnings.empty()) return {};
  Axes logged{{"Device", std::string(device_index.empty() ? "0" : device_index)}};
  for (const auto& [name, value] : state)
    logged.set(name.substr(name.rfind(' ') + 1), value.substr(0, value.find(' ')));
  const auto found = warnings.find(logged.key());
  return found == warnings.end() ? "" : found->second;
}

bool RunLog::observe(LineNumber line, std::string_view text, Collector& results) {
  if (text.starts_with("Run: ")) {
    std::string_view state = trim(text.substr(4));
    if (state.starts_with('[')) state = trim(state.substr(state.find(']') + 1));
    const auto open = state.find(" [");
    if (open == std::string_view::npos || !state.ends_with(']')) return false;
    benchmark_ = state.substr(0, open);
    LoggedBenchmark& benchmark = benchmarks_[benchmark_];
    Axes axes;
    for (const std::string_view word : split_words(state.substr(open + 2, state.size() - open - 3))) {
      const auto equals = word.find('=');
      if (equals == std::string_view::npos) continue;
      benchmark.axes.emplace(word.substr(0, equals));
      axes.set(canonical_axis_name(word.substr(0, equals)), axis_value(word.substr(equals + 1)));
    }
    state_ = axes.key();
    benchmark.warnings.erase(state_);
    return true;
  }
  if (benchmarks_.empty()) return false;
  if (text.starts_with("Warn:")) {
    std::string& known = benchmarks_[benchmark_].warnings[state_];
    const std::string gist = gist_of_warning(trim(text.substr(5)));
    if (known.find(gist) == std::string::npos && known.size() < 500)
      known.append(known.empty() ? "" : "; ").append(gist);
    return true;
  }
  if (text.starts_with("Skip:") || text.starts_with("Fail:")) {
    const bool is_skip = text[0] == 'S';
    results.tally(line, fmt::format("a {} state has no measurement", is_skip ? "skipped" : "failed"),
                  trim(text.substr(5)), is_skip ? Loss::skipped : Loss::failed);
    return true;
  }
  return text.starts_with("Pass:");
}

LoggedBenchmark RunLog::find(const std::string& benchmark) const {
  const auto found = benchmarks_.find(benchmark);
  return found == benchmarks_.end() ? LoggedBenchmark() : found->second;
}

void explain_log_without_tables(std::span<const Line> lines, Collector& results) {
  const auto has_line = [&](std::string_view start) {
    return std::ranges::any_of(lines, [&](const Line& line) { return line.text.starts_with(start); });
  };
  if (has_line("No data -- check log")) {
    results.recognise("nvbench-table");
    results.warn(std::nullopt, "nvbench skipped every state, so there are no results");
  } else if (has_line("Run: ") && (has_line("Pass: Cold:") || has_line("# Log"))) {
    results.recognise("nvbench-table");
    results.warn(std::nullopt,
                 "this is nvbench's log without its result tables, which it prints last; let the "
                 "run finish, and copy all of its output or use --json");
  }
}

}  // namespace ks::benchmarks
