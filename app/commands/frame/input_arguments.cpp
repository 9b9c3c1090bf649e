#include "app/commands/frame/input_arguments.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/commands/frame/terminal.h"
#include "engine/analysis/selection/filter_remarks.h"
#include "engine/analysis/selection/filtered_dataset.h"
#include "engine/analysis/selection/verdict_filter.h"
#include "engine/base/duration.h"
#include "engine/base/error.h"

namespace ks {
namespace {

constexpr std::size_t most_warnings_printed = 20;

void print_load_warnings(const std::vector<Warning>& warnings) {
  const std::size_t printed = std::min(warnings.size(), most_warnings_printed);
  for (std::size_t i = 0; i < printed; ++i) print_warning(warnings[i].text());
  if (printed == warnings.size()) return;
  print_warning(fmt::format("{} more; `kernelscope info --json` lists them all", warnings.size() - printed));
}

}  // namespace

void InputArguments::add_to(Command& command) {
  add_filter_to(command);
  add_load_options_to(command);
  command.add("FILE", files, "A .kscope file, another tool's output, a folder of them, or - for stdin")
      .required();
}

void InputArguments::add_load_options_to(Command& command) {
  const auto take_from = [this](const std::string& text) { options.from = parse_duration(text); };
  const auto take_to = [this](const std::string& text) {
    options.to = parse_duration(text);
    if (options.from > options.to) throw Error(ErrorKind::bad_input, "this is earlier than --from");
  };
  const auto take_unit = [this](const std::string& unit) { options.time_unit_s = parse_time_unit(unit); };
  command
      .add_parsed("--from", take_from, "Load a trace from this long after its start, such as 1.5s or 250ms")
      .shown_as("TIME");
  command.add_parsed("--to", take_to, "Load a trace up to this long after its start").shown_as("TIME");
  command.add_parsed("--time-unit", take_unit, "The unit of times that a file prints without one")
      .one_of({"s", "ms", "us", "ns"});

  const auto take_column = [this](const std::string& text) {
    options.columns.push_back(parse_column_choice(text));
  };
  command
      .add_parsed("--column", take_column,
                  "Say what a table's column holds, such as 'cost=time:ms' or 'seed=ignore'; may be repeated")
      .shown_as("HEADING=ROLE[:UNIT]")
      .arity = Argument::Arity::many;
  command
      .add("--sides", options.sides,
           "Compare two values of an axis, Benchmark, Device or Side, such as 'Variant=cuBLAS,Triton'")
      .shown_as("NAME=REF,CMP");

  const auto device = [this]() -> Device& {
    options.devices.resize(1);
    return options.devices[0].device;
  };
  const auto take_name = [device](const std::string& name) { device().name = name; };
  const auto take_bandwidth = [device](const std::string& text) {
    device().peak_bytes_per_s = parse_peak(text, bandwidth_metric);
  };
  const auto take_flops = [device](const std::string& text) {
    device().peak_flops_per_s = parse_peak(text, flop_rate_metric);
  };
  command.add_parsed("--device-name", take_name, "Name the device that the results were measured on")
      .shown_as("NAME");
  command.add_parsed("--peak-bandwidth", take_bandwidth, "That device's peak, such as 2039GB/s")
      .shown_as("RATE");
  command.add_parsed("--peak-flops", take_flops, "That device's peak, such as 51TFLOP/s").shown_as("RATE");
}

void InputArguments::add_filter_to(Command& command) {
  const auto take = [this](const std::string& text) { filter = Filter(text); };
  command
      .add_parsed("--filter", take,
                  "Keep only what matches all of these words, such as 'scan T=I8,I16 Elements>=2^24 -by_key'")
      .shown_as("WORDS");
}

Filter InputArguments::filter_for(const Dataset& data, const std::optional<Margin>& margin) const {
  Filter bound = with_verdicts(filter, data, margin);
  for (const std::string& remark : filter_remarks(bound, data)) print_warning("--filter: " + remark);
  return bound;
}

Dataset InputArguments::load_filtered(const std::stop_token& stop) const {
  Dataset data = load(stop);
  const Filter bound = filter_for(data);
  return filtered_dataset(std::move(data), bound);
}

Dataset InputArguments::load(const std::stop_token& stop) const {
  return load(files, stop);
}

Dataset InputArguments::load(const std::vector<std::filesystem::path>& paths,
                             const std::stop_token& stop) const {
  StatusLine status;
  LoadOptions watched = options;
  watched.stop = stop;
  watched.progress = [&](double fraction) { status.show("Loading " + format_percent(fraction, 0)); };
  Dataset data = ks::load(paths, watched);
  print_load_warnings(data.warnings);
  return data;
}

}  // namespace ks
