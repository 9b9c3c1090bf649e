#include "engine/analysis/compare/kernel_pairs.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/analysis/kernels/kernel_name.h"
#include "engine/base/statistics.h"

namespace ks {

std::vector<KernelUse> kernel_uses(const DispatchTable& table, std::span<const Dispatch> rows) {
  struct Launches {
    Nanoseconds first = max_time;
    std::vector<double> durations_s;
    std::map<LaunchId, std::size_t> counts;
  };
  std::map<NameId, Launches> by_name;
  for (const Dispatch& row : rows) {
    Launches& launches = by_name[row.name];
    launches.first = std::min(launches.first, row.begin);
    launches.durations_s.push_back(static_cast<double>(row.duration()) / 1e9);
    ++launches.counts[row.launch];
  }

  std::multimap<Nanoseconds, KernelUse> in_order;
  for (const auto& [name, launches] : by_name) {
    const LaunchId common =
        std::ranges::max_element(launches.counts, {}, [](const auto& entry) { return entry.second; })->first;
    const auto& durations_s = launches.durations_s;
    in_order.emplace(
        launches.first,
        KernelUse{full_kernel_name(table.names[name]), durations_s.size(), median(durations_s),
                  common == LaunchId::none ? Launch() : table.launches[common], table.names[name],
                  std::accumulate(durations_s.begin(), durations_s.end(), 0.0)});
  }
  std::vector<KernelUse> kernels;
  for (auto& [first, kernel] : in_order) kernels.push_back(std::move(kernel));
  return kernels;
}

std::vector<KernelPair> pair_kernels(std::vector<KernelUse> ref, std::vector<KernelUse> cmp) {
  std::vector<KernelPair> pairs;
  pairs.reserve(ref.size() + cmp.size());
  for (KernelUse& kernel : ref) pairs.push_back({std::move(kernel), {}});
  for (const auto key_of : {+[](std::string_view name) { return std::string(name); }, kernel_template_name}) {
    std::multimap<std::string, KernelPair*> lone;
    for (KernelPair& pair : pairs) {
      if (pair.ref && !pair.cmp) lone.emplace(key_of(pair.ref->name), &pair);
    }
    std::erase_if(cmp, [&](const KernelUse& kernel) {
      const auto [partner, end] = lone.equal_range(key_of(kernel.name));
      if (partner == end) return false;
      partner->second->cmp = kernel;
      lone.erase(partner);
      return true;
    });
  }
  for (KernelUse& kernel : cmp) pairs.push_back({{}, std::move(kernel)});
  return pairs;
}

}  // namespace ks
