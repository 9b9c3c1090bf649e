// `kernelscope breakdown`: where each device's time went, and why it was idle.
#include <memory>

#include "app/commands/frame/command.h"
#include "app/commands/frame/input_arguments.h"
#include "app/commands/frame/json_output.h"
#include "engine/analysis/breakdown/breakdown_report.h"
#include "engine/analysis/timeline/dispatch_text.h"
#include "engine/base/escape.h"

namespace ks {
namespace {

struct BreakdownArguments {
  InputArguments input;
  bool json = false;
};

Json time_parts_json(const std::string& name, const TimeParts& parts) {
  const bool has_causes = parts.host_late_ns + parts.queued_ns > 0;
  return {{"name", name},
          {"span_ns", parts.span.length()},
          {"compute_ns", parts.compute_ns},
          {"communication_ns", parts.communication_ns},
          {"memory_ns", parts.memory_ns},
          {"idle_ns", parts.idle_ns()},
          {"hidden_communication_ns", parts.hidden_communication_ns},
          {"overlap", or_null(parts.overlap())},
          {"host_late_ns", has_causes ? Json(parts.host_late_ns) : Json()},
          {"queued_ns", has_causes ? Json(parts.queued_ns) : Json()}};
}

Json breakdown_json(const Breakdown& breakdown, const DispatchTable& table) {
  Json devices = Json::array();
  for (const DeviceBreakdown& device : breakdown.devices) {
    Json steps = Json::array();
    for (const StepBreakdown& step : device.steps) steps.push_back(time_parts_json(step.name, step.parts));
    Json gaps = Json::array();
    for (const IdleGap& gap : device.longest_gaps) {
      gaps.push_back({{"begin_ns", gap.span.begin - breakdown.zero},
                      {"idle_ns", gap.span.length()},
                      {"cause", gap.cause == GapCause::unknown ? Json() : Json(to_string(gap.cause))},
                      {"host_work", or_null(gap.host_work)},
                      {"next", whole_name_of(table, gap.next_row)}});
    }
    devices.push_back(time_parts_json(device.name, device.parts));
    devices.back()["steps"] = std::move(steps);
    devices.back()["longest_gaps"] = std::move(gaps);
  }
  Json straggler;
  if (const auto& late = breakdown.straggler) {
    straggler = {{"device", late->device},
                 {"collectives", late->collectives},
                 {"last_in", late->last_in},
                 {"wait_ns", late->wait_ns}};
  }
  return {{"devices", std::move(devices)},
          {"straggler", std::move(straggler)},
          {"findings", breakdown_findings(breakdown, table)}};
}

int print_breakdown(const BreakdownArguments& arguments, const std::stop_token& stop) {
  const Dataset data = arguments.input.load(stop);
  const Breakdown breakdown = break_down(data, stop);
  if (breakdown.devices.empty()) {
    print_warning("the input holds no kernels, copies or memsets");
  } else if (is_sweep(data)) {
    print_warning(
        "a sweep traces one sample of each configuration, so the rest of its work counts as idle time");
  }
  if (arguments.json) {
    print_json(breakdown_json(breakdown, data.dispatches));
    return 0;
  }
  std::string text;
  for (const LinkedTable& table : breakdown_tables(breakdown, data.dispatches))
    text += to_text(table.table) + "\n";
  for (const std::string& finding : breakdown_findings(breakdown, data.dispatches))
    text += printable(finding) + "\n";
  print_output(text);
  return 0;
}

}  // namespace

Command breakdown_command() {
  const auto arguments = std::make_shared<BreakdownArguments>();
  Command command{
      .name = "breakdown",
      .summary = "Tell where each device's time went, and why it was idle",
      .details =
          "A moment counts as compute if any compute kernel runs, else as communication, else as copies,\n"
          "else as idle. Steps are ranges named like ProfilerStep#3, step or iteration.",
      .examples = {{"Why does the GPU wait?", "breakdown trace.json"},
                   {"Which rank do the others wait for?", "breakdown rank0.json rank1.json --json"}}};
  command.add("FILE", arguments->input.files, "Traces, .kscope files, folders, or - for stdin").required();
  arguments->input.add_load_options_to(command);
  command.add("--json", arguments->json, "Print JSON");
  command.run = [arguments](const std::stop_token& stop) { return print_breakdown(*arguments, stop); };
  return command;
}

}  // namespace ks
