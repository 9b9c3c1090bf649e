#include "engine/analysis/bandwidth/dram_shares.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/model/counter_metrics.h"

namespace ks {
namespace {

struct Stretch {
  TimeSpan span;
  double bytes;
  /// What flowed while no dispatch ran.
  double unclaimed_bytes = 0;
};

struct Claimant {
  TimeSpan span;
  DramShare share;
  /// From the last round of sharing.
  double bytes_per_ns = 1;
  bool has_neighbour = false;
};

/// Most stretches are one sample or several. A few are cut short, where the clocks were matched anew.
double sampling_interval_ns(std::span<const Stretch> stretches) {
  std::vector<Nanoseconds> lengths;
  lengths.reserve(stretches.size());
  for (const Stretch& stretch : stretches) lengths.push_back(stretch.span.length());
  const auto tenth = lengths.begin() + std::ssize(lengths) / 10;
  std::ranges::nth_element(lengths, tenth);
  return static_cast<double>(*tenth);
}

/// Shares out the bytes of stretches that follow each other with no gap.
class RunSharer {
 public:
  RunSharer(std::span<Stretch> stretches, std::span<Claimant> claimants)
      : stretches_(stretches), claimants_(claimants), interval_ns_(sampling_interval_ns(stretches)) {}

  /// A sample that holds the end of one kernel and the begin of the next goes to them by their rates, which
  /// are not known until it has been shared. A few rounds settle that.
  void share(std::vector<DramShare>& shares) {
    for (int round = 0; round < 4; ++round) share_once();
    doubt_near_other_traffic();
    const TimeSpan sampled{stretches_.front().span.begin, stretches_.back().span.end};
    for (const Claimant& one : claimants_) {
      if (one.span.begin < sampled.begin || one.span.end > sampled.end) continue;
      DramShare& share = shares.emplace_back(one.share);
      if (one.has_neighbour && static_cast<double>(one.span.length()) < 8 * interval_ns_)
        share.doubt = std::max(share.doubt, ShareDoubt::brief);
    }
  }

 private:
  /// Processes take turns on a GPU for a few milliseconds each.
  void doubt_near_other_traffic() {
    constexpr Nanoseconds reach = 20'000'000;
    constexpr double idle_bytes = 50e6;
    double bytes = 0;
    double unclaimed_bytes = 0;
    auto first = stretches_.begin();
    auto last = first;
    for (Claimant& one : claimants_) {
      for (; last != stretches_.end() && last->span.begin - reach < one.span.end; ++last) {
        bytes += last->bytes;
        unclaimed_bytes += last->unclaimed_bytes;
      }
      for (; first != last && first->span.end + reach < one.span.begin; ++first) {
        bytes -= first->bytes;
        unclaimed_bytes -= first->unclaimed_bytes;
      }
      if (unclaimed_bytes > std::max(bytes / 20, idle_bytes)) one.share.doubt = ShareDoubt::other_process;
    }
  }

  void share_once() {
    for (Claimant& one : claimants_) one.share.bytes = 0;
    std::vector<Claimant*> active;
    auto next = claimants_.begin();
    for (Stretch& stretch : stretches_) {
      for (; next != claimants_.end() && next->span.begin - dram_clock_error_ns < stretch.span.end; ++next)
        active.push_back(&*next);
      std::erase_if(active, [&](const Claimant* one) {
        return one->span.end + dram_clock_error_ns <= stretch.span.begin;
      });
      share_stretch(stretch, active);
    }
    for (Claimant& one : claimants_)
      one.bytes_per_ns = (one.share.bytes + 1) / static_cast<double>(one.span.length() + 1);
  }

  void share_stretch(Stretch& stretch, std::span<Claimant* const> active) const {
    const auto length = static_cast<double>(stretch.span.length());
    const auto overlap = [&](const Claimant* one) {
      return std::max(1.0, static_cast<double>(std::min(one->span.end, stretch.span.end)) -
                               static_cast<double>(std::max(one->span.begin, stretch.span.begin)));
    };
    // Samples were joined because their rates are equal.
    const bool is_one_sample = length < 1.5 * interval_ns_;
    const auto weight = [&](const Claimant* one) {
      return overlap(one) * (is_one_sample ? one->bytes_per_ns : 1);
    };
    double busy_ns = 0;
    double weights = 0;
    for (const Claimant* one : active) {
      busy_ns += overlap(one);
      weights += weight(one);
    }
    const double claimed = stretch.bytes * std::min(1.0, (busy_ns + 1.5 * interval_ns_) / length);
    stretch.unclaimed_bytes = stretch.bytes - (active.empty() ? 0 : claimed);
    for (Claimant* one : active) {
      one->share.bytes += claimed * weight(one) / weights;
      one->has_neighbour |= active.size() > 1;
    }
  }

  std::span<Stretch> stretches_;
  std::span<Claimant> claimants_;
  double interval_ns_;
};

/// Touching ends and programmatic launches overlap by a little, which does no harm.
void doubt_overlaps(std::span<Claimant> claimants) {
  Claimant* latest = nullptr;
  for (Claimant& one : claimants) {
    if (latest != nullptr) {
      const Nanoseconds overlap = std::min(latest->span.end, one.span.end) - one.span.begin;
      for (Claimant* both : {latest, &one}) {
        if (overlap > both->span.length() / 20)
          both->share.doubt = std::max(both->share.doubt, ShareDoubt::overlap);
      }
    }
    if (latest == nullptr || one.span.end > latest->span.end) latest = &one;
  }
}

/// In order of begin.
std::vector<Claimant> claimants_of(const Dataset& data, const MetricTrack& track, TimeSpan span) {
  const DispatchTable& table = data.dispatches;
  std::vector<bool> is_own_lane;
  for (const Lane& lane : table.lanes.values())
    is_own_lane.push_back(lane.activity != Activity::range && is_dram_track_of(track, lane.device));
  std::vector<Claimant> claimants;
  std::size_t position = 0;
  table.for_each([&](const Dispatch& row) {
    DramShare share{position++};
    if (!is_own_lane[index_of(row.lane)] || !span.overlaps(row.begin, row.end)) return;
    if (row.measurement != MeasurementId::none &&
        data.measurements[index_of(row.measurement)].note.find(shared_gpu_note) != std::string::npos)
      share.doubt = ShareDoubt::other_process;
    claimants.push_back({{row.begin, row.end}, share});
  });
  std::ranges::sort(claimants, {}, [](const Claimant& one) { return one.span.begin; });
  doubt_overlaps(claimants);
  return claimants;
}

void share_track(const Dataset& data, const MetricTrack& track, TimeSpan span, std::vector<DramShare>& shares,
                 const std::stop_token& stop) {
  std::vector<Claimant> claimants = claimants_of(data, track, span);
  auto first = claimants.begin();
  std::vector<Stretch> run;
  const auto share_run = [&] {
    if (stop.stop_requested()) throw Cancelled();
    if (run.empty()) return;
    first = std::find_if(first, claimants.end(),
                         [&](const Claimant& one) { return one.span.end > run.front().span.begin; });
    const auto last = std::find_if(
        first, claimants.end(), [&](const Claimant& one) { return one.span.begin >= run.back().span.end; });
    RunSharer(run, {first, last}).share(shares);
    first = last;
    run.clear();
  };
  TrackPoint before{-max_time, unsampled};
  track.points.for_each([&](const TrackPoint& point) {
    if (point.time < before.time) return;
    if (before.value < 0) {
      share_run();
    } else if (point.time > before.time && span.overlaps(before.time, point.time)) {
      const TimeSpan own{std::max(before.time, span.begin), std::min(point.time, span.end)};
      // A stretch that is cut short would pass for the sampling interval.
      if (own == TimeSpan{before.time, point.time} || own.length() > 1'000'000)
        run.push_back({own, before.value * static_cast<double>(own.length()) / 1e9});
    }
    before = point;
  });
  share_run();
}

}  // namespace

std::string_view describe(ShareDoubt doubt) {
  static constexpr std::array<std::string_view, 4> texts{"", "too short for the samples", "kernels overlap",
                                                         "another process may have used the GPU"};
  return texts.at(index_of(doubt));
}

bool is_dram_track_of(const MetricTrack& track, std::string_view device) {
  if (*track.metric != dram_bandwidth_metric()) return false;
  // "Ref process 12 GPU 0".
  const auto process = device.rfind("process ");
  const auto gpu = device.rfind("GPU ");
  if (process == std::string_view::npos || gpu == std::string_view::npos || gpu < process)
    return track.device == device;
  return track.device == std::string(device.substr(0, process)).append(device.substr(gpu));
}

DramShares::DramShares(const Dataset& data, std::optional<TimeSpan> around, const std::stop_token& stop) {
  constexpr Nanoseconds reach = 50'000'000;
  TimeSpan span{-max_time, max_time};
  if (around)
    span = {std::max(around->begin, reach - max_time) - reach,
            std::min(around->end, max_time - reach) + reach};
  for (const MetricTrack& track : data.tracks) {
    if (*track.metric == dram_bandwidth_metric()) share_track(data, track, span, shares_, stop);
  }
  std::ranges::sort(shares_, {}, &DramShare::row);
}

const DramShare* DramShares::find(std::size_t row) const {
  const auto found = std::ranges::lower_bound(shares_, row, {}, &DramShare::row);
  return found != shares_.end() && found->row == row ? &*found : nullptr;
}

void DramTotal::add(const DramShare* share, Nanoseconds duration) {
  is_whole_ = is_whole_ && share != nullptr;
  if (share == nullptr) return;
  ++count_;
  bytes_ += share->bytes;
  nanoseconds_ += static_cast<double>(duration);
  bytes_by_doubt_.at(index_of(share->doubt)) += share->bytes;
}

std::optional<double> DramTotal::bytes_per_s() const {
  return nanoseconds_ > 0 ? std::optional(bytes_ / nanoseconds_ * 1e9) : std::nullopt;
}

ShareDoubt DramTotal::doubt() const {
  double doubted_bytes = 0;
  for (const ShareDoubt doubt : {ShareDoubt::other_process, ShareDoubt::overlap, ShareDoubt::brief}) {
    doubted_bytes += bytes_by_doubt_.at(index_of(doubt));
    if (doubted_bytes > bytes_ / 10) return doubt;
  }
  return ShareDoubt::none;
}

}  // namespace ks
