#include "engine/jobs/inquiries.h"

#include <fmt/format.h>

#include "engine/compile/shipped_files.h"
#include "engine/jobs/runner_link.h"
#include "engine/plan/chosen_workloads.h"
#include "engine/plan/plan.h"

namespace ks {
namespace {

template <class Ask>
auto ask_runner(const std::string& via, Ask ask) {
  try {
    RunnerLink link(via, RunRequest().timeout_s);
    return ask(link);
  } catch (const LinkLost& lost) {
    throw Error(ErrorKind::unavailable, fmt::format("the runner {}", lost.what()));
  }
}

}  // namespace

protocol::Devices probe_runner(const std::string& via, const std::stop_token& stop) {
  return ask_runner(via, [&](RunnerLink& link) { return link.probe(std::nullopt, stop); });
}

std::vector<WorkloadSpec> describe_workloads(RunRequest request, const std::stop_token& stop) {
  if (can_plan_here(request)) return describe_here(request);
  return ask_runner(request.via.empty() ? "" : request.via.front(), [&](RunnerLink& link) {
    auto sources = find_workloads(request);
    request.backend = choose_backend(request, sources, link.probe(request.backend, stop));
    protocol::Open open = runner_settings(request, std::move(sources));
    open.only_describes = true;
    if (!request.via.empty() && !request.via.front().empty()) pack_project_files(open);
    link.send(open);
    return link.await<protocol::Described>(stop).workloads;
  });
}

}  // namespace ks
