// Each dispatch's share of the DRAM traffic that was sampled for its whole device.
#pragma once

#include <optional>
#include <stop_token>
#include <string_view>
#include <vector>

#include "engine/analysis/timeline/time_span.h"
#include "engine/model/dataset.h"

namespace ks {

/// From the least grave to the gravest.
enum class ShareDoubt : std::uint8_t {
  none,
  brief,          ///< It spans few samples, and has some in common with its neighbours.
  overlap,        ///< It ran beside another dispatch.
  other_process,  ///< There was traffic while nothing that was traced ran, or the driver listed another.
};

/// "kernels overlap". Empty for none.
std::string_view describe(ShareDoubt doubt);

struct DramShare {
  std::size_t row = 0;
  double bytes = 0;
  ShareDoubt doubt = ShareDoubt::none;
};

/// Whether it is the DRAM traffic of a lane's device. All processes of a recording have one track.
bool is_dram_track_of(const MetricTrack& track, std::string_view device);

class DramShares {
 public:
  /// With `around`, only the shares of dispatches in that span can be relied on. Throws Cancelled.
  explicit DramShares(const Dataset& data, std::optional<TimeSpan> around = {},
                      const std::stop_token& stop = {});

  /// Null unless the dispatch was sampled from its begin to its end.
  const DramShare* find(std::size_t row) const;

 private:
  /// By row.
  std::vector<DramShare> shares_;
};

/// The shares of some dispatches together.
class DramTotal {
 public:
  void add(const DramShare* share, Nanoseconds duration);

  /// Empty unless every one was sampled.
  std::optional<double> bytes() const {
    return is_whole_ && count_ > 0 ? std::optional(bytes_) : std::nullopt;
  }
  /// Of those that were.
  std::optional<double> bytes_per_s() const;
  /// The gravest that touches a tenth of the bytes.
  ShareDoubt doubt() const;

 private:
  std::size_t count_ = 0;
  bool is_whole_ = true;
  double bytes_ = 0;
  double nanoseconds_ = 0;
  std::array<double, 4> bytes_by_doubt_{};
};

}  // namespace ks
