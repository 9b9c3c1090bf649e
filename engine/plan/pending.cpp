#include "engine/plan/pending.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <unordered_set>

#include "engine/base/text.h"
#include "engine/catalog/axis_option.h"
#include "engine/catalog/catalog.h"
#include "engine/plan/plan.h"

namespace ks {
namespace {

/// The source may be gone, but a run whose -a options cover all of its axes needs none.
WorkloadSpec describe_from_results(const std::string& name, const RunRequest& request, const Dataset& data,
                                   const Error& why_needed) {
  WorkloadSpec workload{.name = std::filesystem::path(name).stem(),
                        .backends = {all_backends.begin(), all_backends.end()}};
  const auto row = std::ranges::find(data.measurements, workload.name, &Measurement::benchmark);
  if (row == data.measurements.end()) throw Error(why_needed);
  for (const AxisValue& seen : row->axes) {
    AxisSpec axis{seen.name, parse_real(seen.value) ? AxisSpec::Kind::real : AxisSpec::Kind::choice};
    for (const std::string& text : request.axes) {
      const AxisOption option = parse_axis_option(text);
      if (equals_ignoring_case(option.name, seen.name))
        std::ranges::copy(option.values, std::back_inserter(axis.values));
    }
    if (axis.values.empty()) throw Error(why_needed);
    const AxisSpec whole{seen.name, AxisSpec::Kind::integer};
    if (std::ranges::all_of(axis.values,
                            [&](const auto& value) { return parse_axis_value(whole, value).has_value(); }))
      axis.kind = whole.kind;
    workload.axes.push_back(std::move(axis));
  }
  return workload;
}

std::size_t count_pending(const Dataset& data) {
  const RunRequest request = decode_run_request(data.run_request);
  std::vector<WorkloadSpec> workloads;
  for (const std::string& name : request.workloads) {
    try {
      workloads.push_back(describe_workload(find_workload(name)));
    } catch (const Error&) {
      const Error why(ErrorKind::bad_input, fmt::format("its workload {} cannot be read here", name));
      workloads.push_back(describe_from_results(name, request, data, why));
    }
  }
  std::unordered_set<std::string> known;
  for (const Measurement& result : data.measurements)
    known.insert(configuration_key(result.benchmark, result.build, result.axes));
  const Plan plan = make_plan(request, std::move(workloads));
  std::size_t pending = 0;
  for (const protocol::Measure& task : plan.tasks) {
    for (const protocol::Candidate& wanted : task.candidates)
      pending +=
          known.insert(configuration_key(plan.units[task.unit].workload, wanted.build, wanted.axes)).second
              ? 1
              : 0;
  }
  return pending;
}

}  // namespace

void settle_pending(Dataset& data, const std::string& file) {
  const auto is_doubt = [](const Warning& warning) { return warning.loss == Loss::failed; };
  if (data.pending || data.run_request.empty() || std::ranges::any_of(data.warnings, is_doubt)) return;
  try {
    data.pending = count_pending(data);
  } catch (const Error& error) {
    data.warnings.push_back(
        {file, {}, fmt::format("cannot tell whether this run finished: {}", error.what()), Loss::failed});
  }
}

}  // namespace ks
