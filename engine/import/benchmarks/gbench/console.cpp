// Google Benchmark's console output.
#include <algorithm>
#include <vector>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/gbench/gbench.h"
#include "engine/import/benchmarks/gbench/runs.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/text/numbers.h"
#include "engine/model/printed_time.h"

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

using ConsoleHeader = ConsoleReader::Columns;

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
  run.figures.metrics.set(rounding_metric(), last_digit_of(with_decimal_point(words[0])) / 2 / *time);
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

}  // namespace

bool ConsoleReader::is_header(const Line& line) {
  return contains_ignoring_case(line.text, "Iterations") && parse_console_header(console_words(line.text));
}

void ConsoleReader::take_header(const Line& line) {
  // With tabular counters, one report prints a header each time the counters change.
  if (lines_since_row_ > 0) finish_report();
  results_.recognise("gbench-console");
  header_ = parse_console_header(console_words(line.text)).value_or(Columns());
  is_active_ = true;
  lines_since_row_ = 0;
}

bool ConsoleReader::take_row(const Line& line) {
  if (!is_active_ && results_.is_recognised()) return false;
  const auto words = console_words(line.text);
  auto run = parse_console_row(line.number, words, header_);
  // A name with a bar in it is the axes of some other table.
  if (!run || (!run->time_s && !is_active_) || run->name.find(" | ") != std::string::npos) return false;
  results_.recognise("gbench-console");
  is_active_ = true;
  // A counter at the very end of the input is whole only if its "/s" is there.
  if (line.is_unfinished && !words.back().ends_with("/s"))
    run->set_counter(words.back().substr(0, words.back().find('=')), {});
  if (runs_.empty()) device_ = surroundings_.take_caption().device;
  runs_.push_back(std::move(*run));
  lines_since_row_ = 0;
  return true;
}

/// A damaged row starts as the row before it does, or has a time.
void ConsoleReader::pass(const Line& line) {
  if (lines_since_row_++ > 0 || runs_.empty()) return;
  const auto words = console_words(line.text);
  const std::string& previous = runs_.back().name;
  const auto is_unit = [](std::string_view word) { return word.size() < 4 && parse_time_unit(word); };
  const bool starts_alike =
      !words.empty() && words[0].starts_with(previous.substr(0, previous.find_first_of("/< ")));
  if (starts_alike ||
      (line.number == runs_.back().line + 1 && (line.is_unfinished || std::ranges::any_of(words, is_unit))))
    results_.skip_row(line.number, "row is cut off or damaged");
}

void ConsoleReader::finish_report() {
  if (!runs_.empty()) add_gbench_runs(runs_, device_, results_);
  runs_.clear();
}

}  // namespace ks::benchmarks
