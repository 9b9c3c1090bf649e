#include "engine/import/traces/host_collector.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "engine/base/error.h"

namespace ks {
namespace {

/// Anything this long may be why a GPU was idle.
constexpr Nanoseconds long_host_event = 1'000'000;
constexpr std::size_t spilled_at_once = 4096;

/// A thread has one lane for its calls and one for its operators.
class HostThreads {
 public:
  explicit HostThreads(const HostEvents& host) : lanes_(host.lanes.values()) {
    Interner<std::uint32_t, HostLane, HostLane, HostLaneHash> threads;
    for (const HostLane& lane : lanes_) threads_.push_back(threads.intern({lane.process, lane.thread}));
  }

  std::uint32_t of(const HostEvent& event) const { return threads_[index_of(event.lane)]; }
  bool is_operator(const HostEvent& event) const {
    return lanes_[index_of(event.lane)].activity == HostActivity::framework_operator;
  }

  /// By thread and time, with each operator before what it holds.
  void sort(std::deque<HostEvent>& events) const {
    const auto before = [this](const HostEvent& a, const HostEvent& b) {
      return std::tuple(of(a), a.begin, is_operator(b), b.end) <
             std::tuple(of(b), b.begin, is_operator(a), a.end);
    };
    // Of operators with the same times, a file lists the outer one first.
    if (!std::ranges::is_sorted(events, before)) std::ranges::stable_sort(events, before);
  }

 private:
  const std::vector<HostLane>& lanes_;
  std::vector<std::uint32_t> threads_;
};

/// Old profilers round begin and duration to microseconds, each on its own.
bool encloses(const HostEvent& outer, const HostEvent& inner) {
  constexpr Nanoseconds rounding = 1000;
  return inner.end <= outer.end || (inner.begin < outer.end && inner.end - rounding <= outer.end);
}

/// Keeps the long events, and for each run of launches the shortest operator around just that run. That
/// leaves every launch its innermost operator, and at most two operators for each launch.
class HostSieve {
 public:
  HostSieve(const HostThreads& threads, const std::deque<HostEvent>& sorted_launches)
      : threads_(threads), launches_(sorted_launches) {}

  void offer(const HostEvent& event) {
    if (event.end - event.begin >= long_host_event) {
      kept_.push_back(event);
      return;
    }
    if (!threads_.is_operator(event)) return;
    const std::size_t first = launches_before(event, event.begin);
    std::size_t last = first;
    if (first < launches_.size() && launches_[first].begin <= event.end)
      last = launches_before(event, event.end + 1);
    while (last > first && !encloses(event, launches_[last - 1])) --last;
    if (last == first) return;
    const auto [entry, is_new] = by_run_.try_emplace(first << 32U | last, kept_.size());
    HostEvent& shortest = is_new ? kept_.emplace_back(event) : kept_[entry->second];
    if (event.end - event.begin <= shortest.end - shortest.begin) shortest = event;
  }

  std::deque<HostEvent> kept() && { return std::move(kept_); }

 private:
  std::size_t launches_before(const HostEvent& on_thread_of, Nanoseconds time) const {
    const auto place = [&](const HostEvent& launch) { return std::pair(threads_.of(launch), launch.begin); };
    return std::ranges::lower_bound(launches_, std::pair(threads_.of(on_thread_of), time), {}, place) -
           launches_.begin();
  }

  const HostThreads& threads_;
  const std::deque<HostEvent>& launches_;
  std::deque<HostEvent> kept_;
  std::unordered_map<std::uint64_t, std::size_t> by_run_;
};

}  // namespace

void HostCollector::add(const HostEvent& event) {
  others_.push_back(event);
  if (++other_count_ > most_others_ && others_.size() >= std::min(spilled_at_once, most_others_)) spill();
}

void HostCollector::add_launch(HostEvent event, LaunchCall call) {
  event.parent = static_cast<HostEventId>(calls_.size());
  launches_.push_back(event);
  calls_.push_back(call);
}

void HostCollector::spill() {
  try {
    if (!spill_folder_ && spill_.good())
      spill_.open(spill_folder_.emplace() / "host",
                  std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
  } catch (const Error&) {
    // The kernels are worth having without their operators.
    spill_.setstate(std::ios::failbit);
  }
  spill_.write(reinterpret_cast<const char*>(others_.data()),
               static_cast<std::streamsize>(others_.size() * sizeof(HostEvent)));
  others_ = {};
  others_.shrink_to_fit();
}

/// Returns false if the temporary file does not hold them all.
template <class Visit>
bool HostCollector::for_each_spilled(Visit visit) {
  spill();
  if (!spill_.flush() || !spill_.seekg(0)) return false;
  std::vector<HostEvent> events;
  for (std::size_t left = other_count_; left > 0; left -= events.size()) {
    events.resize(std::min(left, spilled_at_once));
    if (!spill_.read(reinterpret_cast<char*>(events.data()),
                     static_cast<std::streamsize>(events.size() * sizeof(HostEvent))))
      return false;
    for (const HostEvent& event : events) visit(event);
  }
  return true;
}

void HostCollector::finish(Trace& trace, WarningLog& log) {
  HostEvents& host = trace.data.host;
  const HostThreads threads(host);
  std::deque<HostEvent> events = std::move(launches_);
  if (other_count_ > most_others_) {
    threads.sort(events);
    HostSieve sieve(threads, events);
    if (for_each_spilled([&](const HostEvent& event) { sieve.offer(event); })) {
      auto kept = std::move(sieve).kept();
      log.note(
          fmt::format("of {} operators and other host calls, {} are left out: they launched nothing "
                      "themselves, and took under 1 ms",
                      format_count(other_count_), format_count(other_count_ - kept.size())));
      for (; !kept.empty(); kept.pop_front()) events.push_back(kept.front());
    } else {
      log.note("operators are left out, as the temporary folder has no room to sort them; set TMPDIR");
    }
  }
  events.insert(events.end(), others_.begin(), others_.end());
  threads.sort(events);

  std::vector<HostEventId> open;
  for (; !events.empty(); events.pop_front()) {
    HostEvent event = events.front();
    const auto id = static_cast<HostEventId>(host.events.size());
    if (event.parent != HostEventId::none) calls_[index_of(event.parent)].event = id;
    const auto holds = [&](HostEventId outer) {
      const HostEvent& around = host.events[index_of(outer)];
      return threads.of(around) == threads.of(event) && encloses(around, event);
    };
    while (!open.empty() && !holds(open.back())) open.pop_back();
    event.parent = open.empty() ? HostEventId::none : open.back();
    host.events.push_back(event);
    if (threads.is_operator(event)) open.push_back(id);
  }
  trace.calls = std::move(calls_);
}

}  // namespace ks
