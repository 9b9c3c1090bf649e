// `kernelscope info`: what a file holds.
#include <fmt/format.h>

#include <memory>

#include "app/commands/frame/command.h"
#include "app/commands/frame/input_arguments.h"
#include "app/commands/frame/json_output.h"
#include "engine/analysis/compare/evidence.h"
#include "engine/analysis/kernels/dispatch_summary.h"
#include "engine/analysis/tables/overview.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"

namespace ks {
namespace {

struct InfoArguments {
  InputArguments input;
  bool all = false;
  bool json = false;
};

Json info_json(const Warning& warning) {
  return {{"file", or_null(warning.file)}, {"line", or_null(warning.line)}, {"message", warning.message}};
}

/// A plain run's only build has no label of its own.
Json label_json(const Dataset& data, const BuildLabel& label) {
  if (!label.empty()) return label.text;
  return data.find_build(label) != nullptr ? Json("default") : Json();
}

Json build_json(const Dataset& data, const Build& build) {
  const Checkout first = build.checkouts.empty() ? Checkout() : build.checkouts.front();
  Json patches = Json::object();
  for (const Checkout& checkout : build.checkouts) patches.update(Json(checkout.patches));
  return {{"label", label_json(data, build.label)},
          {"name", or_null(build.description())},
          {"repository", or_null(first.repository)},
          {"commit", or_null(first.commit)},
          {"edit", or_null(build.edit_id())},
          {"uncommitted", std::move(patches)},
          {"new_files", build.new_files},
          {"source", or_null(build.source)},
          {"folders", build.folders},
          {"flags", build.flags},
          {"digest", or_null(build.digest())},
          {"title", or_null(build.title)},
          {"diff", or_null(build.diff)}};
}

Json measurement_json(const Dataset& data, const Measurement& measurement) {
  return {{"benchmark", measurement.benchmark},
          {"device", or_null(measurement.device)},
          {"backend", or_null(backend_name(measurement.backend))},
          {"side", or_null(to_string(data.side_of(measurement.build)))},
          {"build", label_json(data, measurement.build)},
          {"stage", index_of(measurement.stage) + 1},
          {"axes", axes_json(measurement.axes)},
          {"time_s", or_null(measurement.time_s)},
          {"noise", or_null(measurement.noise)},
          {"samples", or_null(measurement.sample_count)},
          {"items_per_s", or_null(measurement[item_rate_metric])},
          {"bytes_per_s", or_null(measurement[bandwidth_metric])},
          {"flops_per_s", or_null(measurement[flop_rate_metric])},
          {"bw_util", or_null(measurement[utilization_metric])},
          {"verified", or_null(measurement.verified)},
          {"outcome", to_string(measurement.outcome)},
          {"note", or_null(measurement.note)},
          {"stand_in", or_null(measurement.stand_in)},
          {"reported", or_null(measurement.reported)}};
}

Json info_json(const std::optional<DispatchSummary>& summary) {
  if (!summary) return nullptr;
  return {{"count", summary->count},
          {"kernels", summary->kernels},
          {"sum_ns", summary->sum_ns},
          {"span_ns", summary->span_ns},
          {"median_launch_latency_ns", or_null(summary->median_launch_latency_ns)}};
}

Json info_json(const Device& device) {
  return {{"name", device.name},
          {"peak_bytes_per_s", or_null(device.peak_bytes_per_s)},
          {"copy_bytes_per_s", or_null(device.copy_bytes_per_s)},
          {"peak_flops_per_s", or_null(device.peak_flops_per_s)}};
}

Json info_json(const Stage& stage) {
  Json builds = Json::array();
  for (const BuildLabel& build : stage.builds) builds.push_back(build.text);
  return {{"kind", to_string(stage.kind)},
          {"builds", std::move(builds)},
          {"finished", stage.is_finished},
          {"failure", or_null(stage.failure)},
          {"repeats", stage.repeats ? Json(index_of(*stage.repeats) + 1) : Json()}};
}

Json info_json(const Fact& fact) {
  return {{"name", fact.name}, {"value", fact.value}};
}

template <class Item>
Json info_json(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(info_json(item));
  return list;
}

Json info_json(const Dataset& data) {
  Json builds = Json::array();
  for (const Build& build : data.builds) builds.push_back(build_json(data, build));
  Json stages = Json::array();
  for (const auto& entry : data.stages) stages.push_back(info_json(entry.second));
  Json measurements = Json::array();
  Json rematch = Json::array();
  for (const Measurement& measurement : data.measurements)
    (data.is_rematch(measurement) ? rematch : measurements).push_back(measurement_json(data, measurement));
  return {{"format", data.format},
          {"complete", data.is_complete()},
          {"builds", std::move(builds)},
          {"warnings", info_json(data.warnings)},
          {"measurements", std::move(measurements)},
          {"rematch", std::move(rematch)},
          {"stages", std::move(stages)},
          {"dispatches", info_json(summarize_dispatches(data.dispatches))},
          {"devices", info_json(data.devices)},
          {"provenance", info_json(data.provenance)}};
}

std::string info_text(const Dataset& data, bool lists_all) {
  std::string text = fmt::format(
      "{}: {}, {}, {}\n", printable(data.format), count_of(data.measurements.size(), "measurement"),
      count_of(data.dispatches.size(), "timeline event"), count_of(data.warnings.size(), "warning"));
  if (!data.is_complete()) text += unfinished_notice(data) + "\n";
  for (const Table& table : overview_tables(data)) text += "\n" + to_text(table);
  if (lists_all && !data.measurements.empty()) text += "\n" + to_text(measurement_listing(data));
  return text;
}

}  // namespace

Command info_command() {
  const auto arguments = std::make_shared<InfoArguments>();
  Command command{
      .name = "info",
      .summary = "Print what a file holds",
      .details = "The format of a .kscope file that was imported is the one that its data came from.",
      .examples = {{"An overview of a run", "info run.kscope"},
                   {"Its measurements of one type", "info run.kscope --all --filter T=I32"},
                   {"A table on stdin, as JSON", "info - --json < table.md"}}};
  arguments->input.add_to(command);
  command.add("--all", arguments->all, "List every measurement, as --json always does");
  command.add("--json", arguments->json, "Print JSON");
  command.run = [arguments](const std::stop_token& stop) {
    const Dataset data = arguments->input.load_filtered(stop);
    if (arguments->json) {
      print_json(info_json(data));
    } else {
      print_output(info_text(data, arguments->all));
    }
    return 0;
  };
  return command;
}

}  // namespace ks
