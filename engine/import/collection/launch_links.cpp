#include "engine/import/collection/launch_links.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/text.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

/// The launch calls of one process, whose events are numbered through the whole collection.
class LaunchCallIndex {
 public:
  void add(Trace& trace, std::size_t events_before) {
    if (trace.calls.empty()) return;
    hosts_[events_before] = &trace.data.host;
    for (; !trace.calls.empty(); trace.calls.pop_front()) {
      LaunchCall& call = calls_.emplace_back(trace.calls.front());
      call.event = static_cast<HostEventId>(events_before + index_of(call.event));
    }
  }

  void finish() {
    const auto key = [](const LaunchCall& call) { return std::pair(id(call), call.event); };
    if (!std::ranges::is_sorted(calls_, {}, key)) std::ranges::sort(calls_, {}, key);
    kernels_.resize(calls_.size());
  }

  /// Every kernel is counted before any dispatch is linked.
  void count_kernel(Nanoseconds queued) {
    if (const auto at = position_of(queued); at && kernels_[*at] < 2) ++kernels_[*at];
  }

  bool knows(Nanoseconds queued) { return position_of(queued).has_value(); }

  /// For a Dispatch::queued that awaits its call. Null unless there is just one answer.
  const LaunchCall* find(Nanoseconds queued) {
    const auto at = position_of(queued);
    if (!at) return nullptr;
    const LaunchCall* outer = &calls_[*at];
    // A runtime call shares its id with the driver call within it.
    constexpr std::size_t most_nested = 3;
    for (std::size_t i = *at + 1; i < calls_.size() && id(calls_[i]) == queued; ++i) {
      if (is_within(*outer, calls_[i])) outer = &calls_[i];
      if (i - *at >= most_nested || !is_within(calls_[i], *outer)) return nullptr;
    }
    // A graph is many kernels, and so may a copy be.
    const std::string& function = name_of(*outer);
    const auto is = [&](std::string_view word) { return function.find(word) != std::string::npos; };
    return kernels_[*at] < 2 || is("Graph") || is("Multi") || is("Mem") ? outer : nullptr;
  }

  const HostEvent& event_of(const LaunchCall& call) const {
    const auto& [before, host] = file_of(call);
    return host->events[index_of(call.event) - before];
  }
  const std::string& name_of(const LaunchCall& call) const {
    return file_of(call).second->names[event_of(call).name];
  }

 private:
  static Nanoseconds id(const LaunchCall& call) { return queued_by_call(call.correlation); }

  const std::pair<const std::size_t, const HostEvents*>& file_of(const LaunchCall& call) const {
    return *std::prev(hosts_.upper_bound(index_of(call.event)));
  }

  bool is_within(const LaunchCall& inner, const LaunchCall& outer) const {
    const auto thread = [&](const LaunchCall& call) -> const std::string& {
      return file_of(call).second->lanes[event_of(call).lane].thread;
    };
    return thread(inner) == thread(outer) && event_of(outer).begin <= event_of(inner).begin &&
           event_of(inner).end <= event_of(outer).end;
  }

  /// Of the first call with this id.
  std::optional<std::size_t> position_of(Nanoseconds queued) {
    const auto has_id = [&](std::size_t at) { return at < calls_.size() && id(calls_[at]) == queued; };
    // Kernels mostly come in the order of their calls.
    if (!has_id(last_)) {
      last_ =
          has_id(last_ + 1)
              ? last_ + 1
              : static_cast<std::size_t>(std::ranges::lower_bound(calls_, queued, {}, id) - calls_.begin());
    }
    return has_id(last_) ? std::optional(last_) : std::nullopt;
  }

  std::map<std::size_t, const HostEvents*> hosts_;
  std::deque<LaunchCall> calls_;
  std::vector<std::uint8_t> kernels_;
  std::size_t last_ = 0;
};

/// PyTorch on ROCm gives a grid as the call took it, and in some releases only with the call. It is one file,
/// so the call's launch is in the kernel's table.
void settle_grid(Dispatch& row, DispatchTable& table, const LaunchCall& call, std::string_view function) {
  if (row.launch == LaunchId::none) row.launch = call.launch;
  if (row.launch == LaunchId::none || !takes_grid_in_threads(function)) return;
  Launch launch = table.launches[row.launch];
  set_grid_of_threads(launch, {launch.grid[0], launch.grid[1], launch.grid[2]},
                      {launch.block[0], launch.block[1], launch.block[2]});
  row.launch = table.launches.intern(launch);
}

void link_file(CollectedFile& file, LaunchCallIndex& calls, std::size_t rows_before,
               BlockList<LaunchLink>& links) {
  DispatchTable& table = file.trace.data.dispatches;
  const bool is_pytorch = file.trace.data.format == "chrome-json";
  std::size_t ambiguous = 0;
  table.rewrite([&, position = rows_before](Dispatch& row) mutable {
    const auto id = static_cast<DispatchId>(position++);
    if (!awaits_call(row.queued)) return true;
    const LaunchCall* call = calls.find(row.queued);
    if (call == nullptr && calls.knows(row.queued)) ++ambiguous;
    row.queued = call == nullptr ? unknown_time : calls.event_of(*call).begin;
    if (call == nullptr) return true;
    links.push_back({call->event, id});
    if (is_pytorch && table.activity(row) == Activity::kernel)
      settle_grid(row, table, *call, calls.name_of(*call));
    return true;
  });
  if (ambiguous == 0) return;
  file.trace.data.warnings.push_back(
      {file.name,
       {},
       fmt::format("correlation ids repeat, so the call that launched it is unknown for {}",
                   count_of(ambiguous, "dispatch"))});
}

}  // namespace

BlockList<LaunchLink> link_launches(std::vector<CollectedFile>& files, const CollectionPlan& plan) {
  std::map<std::size_t, LaunchCallIndex> processes;
  const auto for_each_file = [&](auto visit) {
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (!plan.placements[i].duplicate) visit(files[i], processes[plan.placements[i].process]);
    }
  };
  std::size_t events = 0;
  for_each_file([&](CollectedFile& file, LaunchCallIndex& calls) {
    calls.add(file.trace, events);
    events += file.trace.data.host.events.size();
  });
  for (auto& process : processes) process.second.finish();
  for_each_file([](const CollectedFile& file, LaunchCallIndex& calls) {
    const DispatchTable& table = file.trace.data.dispatches;
    if (!file.trace.awaits_calls) return;
    table.for_each([&](const Dispatch& row) {
      if (awaits_call(row.queued) && table.activity(row) == Activity::kernel) calls.count_kernel(row.queued);
    });
  });

  BlockList<LaunchLink> links;
  std::size_t rows = 0;
  for_each_file([&](CollectedFile& file, LaunchCallIndex& calls) {
    if (file.trace.awaits_calls) link_file(file, calls, rows, links);
    rows += file.trace.data.dispatches.size();
  });
  return links;
}

}  // namespace ks
