// `kernelscope kernels`: how often each kernel of a trace ran, and for how long.
#include <fmt/format.h>

#include <memory>
#include <span>

#include "app/commands/frame/command.h"
#include "app/commands/frame/input_arguments.h"
#include "app/commands/frame/json_output.h"
#include "engine/analysis/compare/evidence.h"
#include "engine/analysis/host/launch_origins.h"
#include "engine/analysis/kernels/kernel_statistics.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {
namespace {

struct KernelsArguments {
  InputArguments input;
  KernelGrouping grouping = KernelGrouping::kernel;
  bool full_names = false;
  std::optional<std::size_t> top;
  bool json = false;
  bool csv = false;
};

Json kernels_json(const std::vector<KernelStatistics>& kernels, std::size_t count, bool is_complete) {
  Json list = Json::array();
  for (const KernelStatistics& kernel : std::span(kernels).first(count)) {
    const std::string_view doubt = describe(kernel.dram.doubt());
    list.push_back({{"name", kernel.name},
                    {"short_name", kernel.short_name},
                    {"count", kernel.count},
                    {"sum_ns", kernel.sum_ns},
                    {"min_ns", kernel.min_ns},
                    {"median_ns", kernel.median_ns},
                    {"max_ns", kernel.max_ns},
                    {"median_launch_latency_ns", or_null(kernel.median_launch_latency_ns)},
                    {"bytes_per_s", or_null(kernel.bytes_per_s)},
                    {"dram_bytes", or_null(kernel.dram.bytes())},
                    {"dram_bytes_per_s", or_null(kernel.dram.bytes_per_s())},
                    {"dram_doubt", doubt.empty() ? Json() : Json(doubt)}});
  }
  return {{"kernels", std::move(list)}, {"complete", is_complete}};
}

std::string why_no_kernels(const Dataset& data, const Filter& filter) {
  if (!filter.empty() && !data.dispatches.empty())
    return fmt::format("no kernel matches '{}'", filter.text());
  if (data.measurements.empty()) return "the input holds no kernel dispatches";
  return "the input holds benchmark results but no kernel dispatches; 'kernelscope info' lists them";
}

int print_kernels(const KernelsArguments& arguments, const std::stop_token& stop) {
  if (arguments.json && arguments.csv) throw Error(ErrorKind::bad_input, "give --json or --csv, not both");
  const Dataset data = arguments.input.load(stop);
  const auto kernels = kernel_statistics(
      data, {.filter = arguments.input.filter_for(data), .grouping = arguments.grouping}, stop);
  if (kernels.empty()) print_warning(why_no_kernels(data, arguments.input.filter));
  if (arguments.grouping == KernelGrouping::host_operator && kernels.size() == 1 &&
      kernels[0].name == unknown_operator)
    print_warning(
        "the trace links no kernel to an operator or a range; it needs the host's calls, as PyTorch's has");
  const std::size_t count = std::min(kernels.size(), arguments.top.value_or(kernels.size()));
  if (arguments.json) {
    print_json(kernels_json(kernels, count, data.is_complete()));
  } else if (arguments.csv || !kernels.empty()) {
    Table table = kernel_table(kernels, arguments.grouping);
    table.rows.resize(count);
    for (std::size_t i = 0; arguments.full_names && i < count; ++i) table.rows[i][0] = kernels[i].name;
    print_output(arguments.csv ? to_csv(table) : to_text(table));
  }
  if (data.is_complete() || arguments.json) return 0;
  if (arguments.csv) {
    print_warning(unfinished_notice(data));
  } else {
    print_output(unfinished_notice(data) + "\n");
  }
  return 0;
}

}  // namespace

Command kernels_command() {
  const auto arguments = std::make_shared<KernelsArguments>();
  Command command{
      .name = "kernels",
      .summary = "Print dispatch statistics per kernel, longest total first",
      .details =
          "Copies, memsets and ranges are not counted. Latency is the time from a launch on the\n"
          "host to the kernel's begin, and is shown where the trace has it.",
      .examples = {{"The ten kernels that take the most time", "kernels trace.csv --top 10"},
                   {"One row for all instances of a template", "kernels run.kscope --by template"},
                   {"The PyTorch operators behind the kernels", "kernels trace.json --by operator"},
                   {"Scans in the first two seconds", "kernels trace.json --filter scan --to 2s --json"}}};
  arguments->input.add_to(command);
  const auto group_by = [arguments](const std::string& name) {
    arguments->grouping = parse_kernel_grouping(to_lower(name)).value_or(KernelGrouping::kernel);
  };
  command
      .add_parsed("--by", group_by,
                  "Count together all instances of a template, or all that an operator launched")
      .one_of({"kernel", "template", "operator"});
  command
      .add_parsed(
          "--by-template", [group_by](const std::string&) { group_by("template"); },
          "The same as --by template")
      .arity = Argument::Arity::flag;
  command.add("--full-names", arguments->full_names, "Print names whole, as --json and --csv always do");
  command.add("--top", arguments->top, "Print only this many kernels");
  command.add("--json", arguments->json, "Print JSON");
  command.add("--csv", arguments->csv, "Print CSV, with times in nanoseconds");
  command.run = [arguments](const std::stop_token& stop) { return print_kernels(*arguments, stop); };
  return command;
}

}  // namespace ks
