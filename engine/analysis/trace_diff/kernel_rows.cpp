#include "engine/analysis/trace_diff/kernel_rows.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "engine/analysis/host/launch_origins.h"
#include "engine/analysis/kernels/kernel_name.h"
#include "engine/base/statistics.h"
#include "engine/base/text.h"

namespace ks {
namespace {

/// Evenly spaced quantiles stand for more durations than this. The count is odd, to keep the median.
constexpr std::size_t most_kernel_samples = 4097;

struct KernelRun {
  Nanoseconds begin = 0;
  double duration_s = 0;
};

void summarise_runs(std::vector<KernelRun> runs, Measurement& into) {
  std::ranges::stable_sort(runs, {}, &KernelRun::begin);
  std::vector<double> durations_s(runs.size());
  std::ranges::transform(runs, durations_s.begin(), &KernelRun::duration_s);
  into.sample_count = std::ssize(durations_s);
  if (durations_s.size() > 1) into.noise = relative_deviation(durations_s);
  if (durations_s.size() <= most_kernel_samples) {
    into.samples_s = std::move(durations_s);
  } else {
    std::ranges::sort(durations_s);
    for (std::size_t i = 0; i < most_kernel_samples; ++i) {
      into.samples_s.push_back(
          quantile_of_sorted(durations_s, static_cast<double>(i) / (most_kernel_samples - 1)));
    }
  }
  into.time_s = median(into.samples_s);
}

using KernelNameSet = std::set<std::string, std::less<>>;

/// One trace's kernels, and the operator under which each launch is to be counted, if any.
class TraceKernels {
 public:
  explicit TraceKernels(Dataset& data)
      : data_(data), table_(data.dispatches), full_names_(table_.names.size()) {
    // One tool may write a name mangled and another demangled.
    table_.for_each([&](const Dispatch& row) {
      std::string& name = full_names_[index_of(row.name)];
      if (is_kernel(row) && name.empty()) names_.insert(name = full_kernel_name(table_.names[row.name]));
    });
  }

  /// Returns the operators, at any depth, whose time is mostly in kernels that the other trace lacks. Where a
  /// few kernels differ among many that match, a row of those few would misstate the operator.
  KernelNameSet find_own_kernels(const TraceKernels& other) {
    origins_ = LaunchOrigins(data_);
    std::vector<bool> is_own;
    is_own.reserve(full_names_.size());
    for (const std::string& name : full_names_) is_own.push_back(!other.names_.contains(name));
    struct OperatorTime {
      double own = 0;
      double all = 0;
    };
    std::map<std::string_view, OperatorTime> times;
    for (std::size_t i = 0; i < table_.size(); ++i) {
      const Dispatch& row = table_[i];
      if (!is_kernel(row) || origins_.operator_of(i) == 0) continue;
      if (is_own[index_of(row.name)]) operator_of_row_[i] = {};
      for (const std::string_view name : origins_.operator_chain(data_, i)) {
        OperatorTime& time = times[name];
        time.all += static_cast<double>(row.duration());
        if (is_own[index_of(row.name)]) time.own += static_cast<double>(row.duration());
      }
    }
    KernelNameSet operators;
    for (const auto& [name, time] : times) {
      if (3 * time.own > 2 * time.all) operators.emplace(name);
    }
    return operators;
  }

  /// Gives each of those kernels its innermost operator among `offered`, and returns the ones taken.
  KernelNameSet choose_operators(const KernelNameSet& offered) {
    KernelNameSet chosen;
    for (auto& [row, name] : operator_of_row_) {
      const auto chain = origins_.operator_chain(data_, row);
      const auto shared =
          std::ranges::find_if(chain, [&](std::string_view some) { return offered.contains(some); });
      name = shared == chain.end() ? std::string_view() : *shared;
      if (!name.empty()) chosen.emplace(name);
    }
    return chosen;
  }

  void measure() {
    std::vector<std::string> devices;
    devices.reserve(data_.devices.size());
    for (const Device& device : data_.devices) devices.push_back(device.name);
    data_.measurements.clear();
    data_.kernel_metrics.clear();
    Interner<MeasurementId, std::string_view> rows;
    std::vector<MeasurementId> by_name(full_names_.size(), MeasurementId::none);
    std::vector<std::vector<KernelRun>> runs;
    table_.rewrite([&, position = std::size_t{0}](Dispatch& row) mutable {
      const auto gathered = operator_of_row_.find(position++);
      row.measurement = MeasurementId::none;
      if (!is_kernel(row)) return true;
      const bool is_gathered = gathered != operator_of_row_.end() && !gathered->second.empty();
      MeasurementId& own = by_name[index_of(row.name)];
      if (!is_gathered && own == MeasurementId::none) own = rows.intern(full_names_[index_of(row.name)]);
      row.measurement = is_gathered ? rows.intern(gathered->second) : own;
      if (index_of(row.measurement) == runs.size()) {
        data_.measurements.push_back({.benchmark = std::string(rows[row.measurement]),
                                      .device = join(devices, ", "),
                                      .build = data_.builds.front().label,
                                      .note = is_gathered ? "matched by operator, as its kernels differ" : "",
                                      .kind = RowKind::traced_kernel});
        runs.emplace_back();
      }
      runs[index_of(row.measurement)].push_back({row.begin, static_cast<double>(row.duration()) / 1e9});
      return true;
    });
    for (std::size_t i = 0; i < runs.size(); ++i) summarise_runs(std::move(runs[i]), data_.measurements[i]);
  }

 private:
  bool is_kernel(const Dispatch& row) const {
    return table_.activity(row) == Activity::kernel || table_.activity(row) == Activity::graph;
  }

  Dataset& data_;
  DispatchTable& table_;
  std::vector<std::string> full_names_;
  KernelNameSet names_;
  LaunchOrigins origins_;
  std::unordered_map<std::size_t, std::string_view> operator_of_row_;
};

}  // namespace

void measure_kernels(Dataset& data) {
  TraceKernels(data).measure();
}

void measure_kernels(Dataset& ref, Dataset& cmp) {
  TraceKernels in_ref(ref);
  TraceKernels in_cmp(cmp);
  KernelNameSet of_ref = in_ref.find_own_kernels(in_cmp);
  KernelNameSet of_cmp = in_cmp.find_own_kernels(in_ref);
  // An operator that only one side takes is withdrawn, so the choice shrinks until both agree.
  do {
    KernelNameSet shared;
    std::ranges::set_intersection(of_ref, of_cmp, std::inserter(shared, shared.end()));
    of_ref = in_ref.choose_operators(shared);
    of_cmp = in_cmp.choose_operators(shared);
  } while (of_ref != of_cmp);
  in_ref.measure();
  in_cmp.measure();
}

}  // namespace ks
