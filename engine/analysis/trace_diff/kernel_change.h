// How a kernel's total differs between two traces, and whether that is its launches' number or their speed.
#pragma once

#include <map>
#include <vector>

#include "engine/analysis/compare/summary_verdict.h"
#include "engine/model/dataset.h"

namespace ks {

struct KernelTotal {
  std::size_t count = 0;
  double total_s = 0;
};

struct KernelChange {
  KernelTotal ref;
  KernelTotal cmp;
  /// Cmp's total, as if it had as many steps as Ref.
  double scaled_cmp_s = 0;
  /// These two add up to added_s(). Launches of one shape are compared with each other.
  double from_launches_s = 0;
  double from_speed_s = 0;
  /// The sampling variance of added_s(), and its Welch–Satterthwaite sum.
  double variance = 0;
  double doubt = 0;

  double added_s() const { return scaled_cmp_s - ref.total_s; }
  KernelChange& operator+=(const KernelChange& other);
  /// For judge_summaries(). Both totals must be above zero.
  SummaryPair summary() const;
};

/// The launches of each traced kernel in a dataset with two sides.
class TracedLaunches {
 public:
  explicit TracedLaunches(const Dataset& data);

  /// Either may be `none`.
  KernelChange change(MeasurementId ref, MeasurementId cmp) const;
  /// The steps that launched a kernel. Both are 0 unless both sides have some.
  std::size_t ref_steps() const { return ref_steps_; }
  std::size_t cmp_steps() const { return cmp_steps_; }
  /// What Cmp's time within steps is multiplied by.
  double step_scale() const {
    return cmp_steps_ == 0 ? 1 : static_cast<double>(ref_steps_) / static_cast<double>(cmp_steps_);
  }

 private:
  struct Shape {
    std::array<std::uint32_t, 3> grid{};
    std::array<std::uint32_t, 3> block{};
    /// Within a step, where the sides' numbers of steps differ.
    bool is_scaled = false;

    bool operator<(const Shape& other) const {
      return std::tie(grid, block, is_scaled) < std::tie(other.grid, other.block, other.is_scaled);
    }
  };
  /// In nanoseconds, and in order of time.
  struct Durations {
    std::vector<double> values;
    /// The launches that each value stands for.
    double weight = 1;
  };
  using Shapes = std::map<Shape, Durations>;

  std::vector<Shapes> kernels_;
  std::size_t ref_steps_ = 0;
  std::size_t cmp_steps_ = 0;
};

}  // namespace ks
