// `kernelscope list`: what can be run, and on what.
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "app/commands/frame/command.h"
#include "app/commands/frame/json_output.h"
#include "engine/base/escape.h"
#include "engine/base/table.h"
#include "engine/catalog/catalog.h"
#include "engine/jobs/inquiries.h"

namespace ks {
namespace {

struct ListArguments {
  std::vector<std::string> workloads;
  std::string via;
  bool json = false;
};

Json listing_json(const std::vector<WorkloadSpec>& workloads,
                  const std::vector<protocol::DeviceEntry>& devices) {
  Json result{{"workloads", Json::array()}, {"devices", Json::array()}};
  for (const WorkloadSpec& workload : workloads) {
    Json axes = Json::object();
    Json host_axes = Json::object();
    for (const AxisSpec& axis : workload.axes) {
      axes[axis.name] = axis.values;
      host_axes[axis.name] = axis.host_values;
    }
    result["workloads"].push_back({{"name", workload.name},
                                   {"summary", or_null(workload.summary)},
                                   {"axes", axes},
                                   {"host_axes", host_axes},
                                   {"backends", backend_names(workload.backends)}});
  }
  for (const protocol::DeviceEntry& device : devices) {
    result["devices"].push_back(
        {{"backend", to_string(device.backend)}, {"index", device.index}, {"name", device.name}});
  }
  return result;
}

std::string listing_text(const std::vector<WorkloadSpec>& workloads,
                         const std::vector<protocol::DeviceEntry>& devices) {
  std::string text;
  for (const WorkloadSpec& workload : workloads) {
    text += printable(fmt::format("{}  {}", workload.name, workload.summary)) + "\n";
    for (const AxisSpec& axis : workload.axes) {
      std::string values;
      for (const std::string& value : axis.values) values += " " + display_axis_value(value);
      text += printable(fmt::format("  {:<12}{}{}", axis.name, values,
                                    axis.is_numeric() ? " (or any other)" : "")) +
              "\n";
    }
    text += "\n";
  }
  Table table{"", {{"Back end"}, {"Device"}, {"Name"}}};
  for (const protocol::DeviceEntry& device : devices)
    table.rows.push_back({std::string(to_string(device.backend)), std::to_string(device.index), device.name});
  return text + to_text(table);
}

int print_listing(const ListArguments& arguments, const std::stop_token& stop) {
  RunRequest request{.workloads = arguments.workloads, .via = {arguments.via}};
  if (request.workloads.empty())
    std::ranges::transform(builtin_workloads(), std::back_inserter(request.workloads), &WorkloadSource::name);
  const auto workloads = describe_workloads(request, stop);
  const auto devices = probe_runner(arguments.via, stop).devices;
  if (arguments.json) {
    print_json(listing_json(workloads, devices));
  } else {
    print_output(listing_text(workloads, devices));
  }
  return 0;
}

}  // namespace

Command list_command() {
  const auto arguments = std::make_shared<ListArguments>();
  Command command{
      .name = "list",
      .summary = "Print the workloads with their axes, and the devices",
      .details = "The values shown are the default sweep on a GPU. The CPU's is smaller; --json has both.",
      .examples = {{"One workload", "list select_if"},
                   {"The devices of another machine", "list --via 'ssh gpu-box'"}}};
  command.add("WORKLOAD", arguments->workloads, "Only these built-in workloads or source files")
      .may_be_path();
  command.add("--via", arguments->via, "Ask the runner behind this prefix for its devices")
      .shown_as("PREFIX");
  command.add("--json", arguments->json, "Print JSON");
  command.run = [arguments](const std::stop_token& stop) { return print_listing(*arguments, stop); };
  return command;
}

}  // namespace ks
