#include "engine/analysis/breakdown/straggler.h"

#include <algorithm>

namespace ks {

std::optional<Straggler> find_straggler(std::vector<DeviceCollectives> devices) {
  std::erase_if(devices, [](const DeviceCollectives& device) { return device.durations.empty(); });
  if (devices.size() < 2) return std::nullopt;
  std::vector<double> waits_caused(devices.size());
  std::vector<std::size_t> times_last(devices.size());
  std::size_t collectives = 0;
  double all_time = 0;
  double all_waits = 0;
  for (const auto& first : devices.front().durations) {
    std::vector<const std::vector<Nanoseconds>*> ranks;
    for (const DeviceCollectives& device : devices) {
      const auto found = device.durations.find(first.first);
      if (found != device.durations.end() && found->second.size() == first.second.size())
        ranks.push_back(&found->second);
    }
    for (std::size_t i = 0; ranks.size() == devices.size() && i < first.second.size(); ++i, ++collectives) {
      const auto last =
          std::ranges::min_element(ranks, {}, [&](const auto* durations) { return (*durations)[i]; });
      double wait = 0;
      for (const auto* durations : ranks) {
        wait += static_cast<double>((*durations)[i] - (**last)[i]);
        all_time += static_cast<double>((*durations)[i]);
      }
      all_waits += wait;
      waits_caused[last - ranks.begin()] += wait;
      times_last[last - ranks.begin()] += wait > 0 ? 1 : 0;
    }
  }
  const auto worst = static_cast<std::size_t>(std::ranges::max_element(waits_caused) - waits_caused.begin());
  // Of two ranks, one always causes half.
  const double least_share = devices.size() == 2 ? 0.67 : 0.5;
  if (waits_caused[worst] <= least_share * all_waits || waits_caused[worst] < all_time / 10)
    return std::nullopt;
  return Straggler{
      devices[worst].device, collectives, times_last[worst],
      static_cast<Nanoseconds>(std::min(waits_caused[worst] / static_cast<double>(devices.size() - 1),
                                        static_cast<double>(max_time)))};
}

}  // namespace ks
