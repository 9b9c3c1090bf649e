// Google Benchmark's console output. Names may hold spaces and the program may print between rows,
// so a row is known by its own shape: a name, two times and a count.
#include <algorithm>
#include <vector>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/gbench/gbench.h"
#include "engine/import/benchmarks/gbench/runs.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/text/numbers.h"

namespace ks::benchmarks {
namespace {

using Words = std::span<const std::string_view>;

/// Tables that people made of the output have bars between the columns.
std::vector<std::string_view> console_words(std::string_view line) {
  std::vector<std::string_view> words;
  for (const std::string_view cell : split(line, '|')) {
    for (const std::string_view word : split_words(cell)) words.push_back(word);
  }
  return words;
}

std::string_view text_spanning(Words words) {
  if (words.empty()) return {};
  return {words.front().data(), words.back().data() + words.back().size()};
}

struct ConsoleHeader {
  /// Versions before 2016 print "Time(ns)" and bare numbers.
  std::optional<double> unit_s;
  /// With --benchmark_counters_tabular.
  std::vector<std::string> counters;
};

std::optional<ConsoleHeader> parse_console_header(Words words) {
  if (words.size() < 4 || !equals_ignoring_case(words[0], "Benchmark")) return std::nullopt;
  const Heading time(words[1]);
  if (time.key != "time" || Heading(words[2]).key != "cpu" || Heading(words[3]).key != "iterations")
    return std::nullopt;
  ConsoleHeader header{parse_time_unit(time.unit)};
  for (const std::string_view word : words.subspan(4)) {
    if (word.starts_with('(') && !header.counters.empty()) {
      header.counters.back().append(" ").append(word);
    } else if (!word.starts_with("UserCounters")) {
      header.counters.emplace_back(word);
    }
  }
  return header;
}

void read_console_counters(Words words, const ConsoleHeader& header, GbenchRun& run) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (const auto equals = word.find('='); equals != std::string_view::npos) {
      run.set_counter(word.substr(0, equals), word.substr(equals + 1));
    } else if (words.size() == header.counters.size()) {
      run.set_counter(header.counters[i], word);
    } else if (word.ends_with("B/s")) {
      run.set_counter("bytes_per_second", word);
    } else if (word == "items/s" && i > 0) {
      run.figures.metrics.set(item_rate_metric, parse_rate(words[i - 1], {}, 1024));
    }
  }
}

/// Reads "12.5 ms 12.6 ms 56 ..." into the run. The rows of "_cv" have "%" for a unit.
bool read_console_figures(Words words, const ConsoleHeader& header, GbenchRun& run) {
  const std::size_t step = header.unit_s ? 1 : 2;
  if (words.size() <= 2 * step) return false;
  const auto time = parse_decimal(words[0]);
  if (!time || !parse_decimal(words[step])) return false;
  const auto iterations = parse_integer(words[2 * step]);
  const auto unit_s = header.unit_s ? header.unit_s : parse_time_unit(words[1]);
  const bool has_units = header.unit_s || (words[1] == words[3] && (unit_s || words[1] == "%"));
  if (!iterations || !has_units) return false;
  if (unit_s) run.time_s = *time * *unit_s;
  run.time_text = text_spanning(words.first(step));
  run.figures.sample_count = iterations;
  read_console_counters(words.subspan(2 * step + 1), header, run);
  return true;
}

std::optional<GbenchRun> parse_console_row(LineNumber line, Words words, const ConsoleHeader& header) {
  for (std::size_t i = 1; i < words.size(); ++i) {
    GbenchRun run{.line = line};
    const bool has_failed =
        words[i] == "SKIPPED:" ||
        (words[i] == "ERROR" && text_spanning(words.subspan(i)).starts_with("ERROR OCCURRED"));
    const bool is_fit = words[i - 1].ends_with("_BigO") || words[i - 1].ends_with("_RMS");
    if (has_failed) {
      run.failure = text_spanning(words.subspan(i));
      run.is_skipped = run.failure->starts_with("SKIPPED");
    } else if (!read_console_figures(words.subspan(i), header, run) && !is_fit) {
      continue;
    }
    run.name = text_spanning(words.first(i));
    return run;
  }
  return std::nullopt;
}

class ConsoleReader {
 public:
  /// Rows with no header above them count only in a text that holds nothing else.
  explicit ConsoleReader(Collector& results)
      : results_(results), surroundings_(results), needs_header_(results.is_recognised()) {}

  void take(const Line& line) {
    const auto words = console_words(line.text);
    if (auto header = parse_console_header(words)) {
      // With tabular counters, one report prints a header each time the counters change.
      if (lines_since_row_ > 0) finish_report();
      results_.recognise("gbench-console");
      header_ = std::move(*header);
      needs_header_ = false;
      lines_since_row_ = 0;
    } else if (!take_row(line, words)) {
      if (is_damaged_row(line, words)) results_.skip_row(line.number, "row is cut off or damaged");
      // The table scanner has already warned of the states that nvbench's log gives up.
      if (!line.text.starts_with("Skip:") && !line.text.starts_with("Fail:")) surroundings_.observe(line);
      ++lines_since_row_;
    }
  }

  void finish_report() {
    add_gbench_runs(runs_, device_, results_);
    runs_.clear();
  }

 private:
  bool take_row(const Line& line, Words words) {
    auto run = needs_header_ ? std::nullopt : parse_console_row(line.number, words, header_);
    if (!run || (!run->time_s && !results_.is_recognised())) return false;
    results_.recognise("gbench-console");
    if (line.is_unfinished) forget_last_figure(words, *run);
    if (runs_.empty()) device_ = surroundings_.take_caption().device;
    runs_.push_back(std::move(*run));
    lines_since_row_ = 0;
    return true;
  }

  /// A counter at the very end of the input is whole only if its "/s" is there.
  static void forget_last_figure(Words words, GbenchRun& run) {
    const std::string_view last = words.back();
    if (!last.ends_with("/s")) run.set_counter(last.substr(0, last.find('=')), {});
  }

  /// True for a line that starts as the row before it does, or that has a time but is no row.
  bool is_damaged_row(const Line& line, Words words) const {
    if (runs_.empty() || words.empty() || lines_since_row_ > 0) return false;
    const std::string& previous = runs_.back().name;
    if (words[0].starts_with(previous.substr(0, previous.find_first_of("/< ")))) return true;
    if (line.number != runs_.back().line + 1) return false;
    return line.is_unfinished || std::ranges::any_of(words, [](std::string_view word) {
             return word.size() < 4 && parse_time_unit(word);
           });
  }

  Collector& results_;
  Surroundings surroundings_;
  bool needs_header_;
  ConsoleHeader header_;
  std::vector<GbenchRun> runs_;
  std::string device_;
  int lines_since_row_ = 0;
};

}  // namespace

void read_gbench_console(std::span<const Line> lines, Collector& results) {
  const auto could_be_header = [](const Line& line) {
    return contains_ignoring_case(line.text, "Iterations");
  };
  if (results.is_recognised() && std::ranges::none_of(lines, could_be_header)) return;
  ConsoleReader reader(results);
  for (const Line& line : lines) results.read_row(line.number, [&] { reader.take(line); });
  reader.finish_report();
}

}  // namespace ks::benchmarks
