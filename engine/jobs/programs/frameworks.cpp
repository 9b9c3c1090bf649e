#include "engine/jobs/programs/frameworks.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/base/text.h"

namespace ks {
namespace {

using Words = std::vector<std::string>;

bool has_option(const Words& command, std::initializer_list<const char*> names) {
  return std::ranges::any_of(command, [&](const std::string& word) {
    return std::ranges::any_of(names, [&](const char* name) { return word.starts_with(name); });
  });
}

bool names_output(const Words& command) {
  return std::ranges::any_of(
      command, [](const std::string& word) { return word.find(protocol::output_mark) != std::string::npos; });
}

/// Anything but the JSON that was asked for goes to the importers as it is, and is then run whole.
template <class Read>
ProgramOutput read_json_output(std::string text, Read read) {
  try {
    auto json = nlohmann::json::parse(text);
    auto selectors = read(json.at("benchmarks"));
    return {json.dump(), std::move(selectors)};
  } catch (const nlohmann::json::exception&) {
    return {std::move(text)};
  }
}

class Nvbench final : public Framework {
 public:
  Nvbench(Words command, std::size_t program_word, const std::string& help) : Framework(std::move(command)) {
    Words options;
    if (!names_output(command_)) options = {"--json", std::string(protocol::output_mark)};
    const auto offers = [&](const char* option) { return help.find(option) != std::string::npos; };
    if (!has_option(command_,
                    {"--stopping-criterion", "--min-samples", "--min-time", "--max-noise", "--timeout"})) {
      counts_samples_ = offers("--target-samples");
      if (!counts_samples_) options.insert(options.end(), {"--timeout", "0.02"});
      options.insert(options.end(), {"--min-samples", std::to_string(fewest_samples)});
    }
    if (offers("--no-batch")) options.emplace_back("--no-batch");
    // Options that follow a --benchmark apply to that one alone.
    first_argument_ = program_word + 1;
    command_.insert(command_.begin() + static_cast<std::ptrdiff_t>(first_argument_), options.begin(),
                    options.end());
  }

  Words command_for(const std::vector<RowSelector>& rows, std::optional<double> longest_s) const override {
    const auto first_argument = command_.begin() + static_cast<std::ptrdiff_t>(first_argument_);
    Words words(command_.begin(), first_argument);
    if (counts_samples_) {
      words.insert(words.end(), {"--stopping-criterion", "sample-count", "--target-samples",
                                 std::to_string(affordable_samples(longest_s))});
    }
    for (std::size_t i = first_argument_; i < command_.size(); ++i) {
      const std::string& word = command_[i];
      if (!rows.empty() && (word == "-b" || word == "--benchmark" || word == "-a" || word == "--axis")) {
        ++i;
      } else {
        words.push_back(word);
      }
    }
    for (const RowSelector& row : std::set(rows.begin(), rows.end()))
      words.insert(words.end(), row.begin(), row.end());
    return words;
  }

  ProgramOutput read(std::string text) const override {
    return read_json_output(std::move(text), [](nlohmann::json& benchmarks) {
      merge_rows_of_one_name(benchmarks);
      std::vector<RowSelector> selectors;
      bool can_select = true;
      for (const auto& benchmark : benchmarks) {
        for (const auto& state : benchmark.at("states")) {
          if (state.value("is_skipped", false)) continue;
          RowSelector& row = selectors.emplace_back(RowSelector{"-b", benchmark.at("name")});
          for (const auto& axis : state.at("axis_values")) {
            const std::string value = axis.at("value");
            can_select = can_select && !value.empty() && value.find_first_of("[]:, ") == std::string::npos;
            row.insert(row.end(), {"-a", axis.at("name").get<std::string>() + "=" + value});
          }
        }
      }
      return can_select ? selectors : std::vector<RowSelector>();
    });
  }

 private:
  static constexpr int fewest_samples = 5;

  /// Starting the program and setting a state up take far longer than a few samples of a short kernel.
  static int affordable_samples(std::optional<double> longest_s) {
    constexpr double time_for_state_s = 0.02;
    constexpr double sample_overhead_s = 100e-6;
    if (!longest_s) return fewest_samples;
    return std::max(fewest_samples, static_cast<int>(time_for_state_s / (*longest_s + sample_overhead_s)));
  }

  /// Each -b makes an entry of its own, which the importers would keep apart.
  static void merge_rows_of_one_name(nlohmann::json& benchmarks) {
    auto merged = nlohmann::json::array();
    for (auto& benchmark : benchmarks) {
      const auto first = std::find_if(merged.begin(), merged.end(), [&](const auto& one) {
        return one.at("name") == benchmark.at("name");
      });
      if (first == merged.end()) {
        merged.push_back(std::move(benchmark));
      } else {
        for (auto& state : benchmark.at("states")) first->at("states").push_back(std::move(state));
      }
    }
    benchmarks = std::move(merged);
  }

  std::size_t first_argument_ = 0;
  bool counts_samples_ = false;
};

class GoogleBenchmark final : public Framework {
 public:
  explicit GoogleBenchmark(Words command) : Framework(std::move(command)) {
    if (!names_output(command_))
      command_.insert(command_.end(), {"--benchmark_out=" + std::string(protocol::output_mark),
                                       "--benchmark_out_format=json"});
    // Old versions refuse a unit, and new ones only warn of its absence.
    if (!has_option(command_, {"--benchmark_min_time"})) command_.emplace_back("--benchmark_min_time=0.02");
  }

  Words command_for(const std::vector<RowSelector>& rows,
                    std::optional<double> /*longest_s*/) const override {
    Words names;
    for (const RowSelector& row : rows) names.push_back(row.front());
    const std::string filter = "--benchmark_filter=^(" + join(names, "|") + ")$";
    // The kernel limits one argument to 128 KiB. The last filter wins.
    constexpr std::size_t longest_filter = 32 << 10;
    Words words = command_;
    if (!rows.empty() && filter.size() < longest_filter) words.push_back(filter);
    return words;
  }

  ProgramOutput read(std::string text) const override {
    return read_json_output(std::move(text), [](const nlohmann::json& runs) {
      std::vector<RowSelector> selectors;
      for (const auto& run : runs) {
        const bool has_no_time = run.value("error_occurred", false) || run.value("skipped", false);
        if (has_no_time || run.value("run_type", "") == "aggregate" || run.value("repetition_index", 0) > 0)
          continue;
        std::string pattern;
        for (const char letter : run.value("run_name", run.at("name").get<std::string>())) {
          if (std::string_view("\\^$.|?*+()[]{}").find(letter) != std::string_view::npos) pattern += '\\';
          pattern += letter;
        }
        selectors.push_back({pattern});
      }
      return selectors;
    });
  }
};

}  // namespace

std::unique_ptr<Framework> make_framework(Words command, const protocol::Inspected& program,
                                          const std::string& help) {
  const std::size_t word = std::min<std::size_t>(program.program_word, command.size() - 1);
  if (program.framework == protocol::Framework::nvbench)
    return std::make_unique<Nvbench>(std::move(command), word, help);
  if (program.framework == protocol::Framework::google_benchmark)
    return std::make_unique<GoogleBenchmark>(std::move(command));
  return std::make_unique<Framework>(std::move(command));
}

}  // namespace ks
