// A benchmark's name and axes.
#pragma once

#include <nvbench/runner/abi.h>
#include <nvbench/runner/settings.h>

#include <cstdio>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace nvbench {

class state;

enum class int64_axis_flags { none, power_of_two };

namespace detail {

using axis_kind = ks::nvbench_abi::AxisKind;

struct axis {
  std::string name;
  axis_kind kind;
  std::vector<std::string> values;
};

class module;
struct registrar;

}  // namespace detail

/// Its calls run while the module is being loaded, when nothing could catch an exception. So they keep their
/// complaints for later.
class benchmark_base : public detail::settings<benchmark_base> {
 public:
  const std::string& get_name() const { return name_; }
  bool get_is_cpu_only() const { return is_cpu_only_; }

  benchmark_base& set_name(std::string name) {
    name_ = std::move(name);
    return *this;
  }

  benchmark_base& set_is_cpu_only(bool is_cpu_only) {
    is_cpu_only_ = is_cpu_only;
    return *this;
  }

  benchmark_base& set_type_axes_names(const std::vector<std::string>& names) {
    if (names.size() != type_axis_count_) {
      mistake_ = "set_type_axes_names needs one name for each type axis";
      return *this;
    }
    for (std::size_t i = 0; i < names.size(); ++i) axes_[i].name = names[i];
    return *this;
  }

  benchmark_base& add_string_axis(std::string name, std::vector<std::string> values) {
    axes_.push_back({std::move(name), detail::axis_kind::text, std::move(values)});
    return *this;
  }

  benchmark_base& add_int64_axis(std::string name, const std::vector<int64_t>& values,
                                 int64_axis_flags flags = int64_axis_flags::none) {
    axes_.push_back({std::move(name), detail::axis_kind::integer, {}});
    const bool are_exponents = flags == int64_axis_flags::power_of_two;
    for (const int64_t value : values) {
      if (are_exponents && (value < 0 || value > 62)) {
        mistake_ = "a power-of-two axis takes exponents from 0 to 62, and not " + std::to_string(value);
      } else {
        axes_.back().values.push_back(std::to_string(are_exponents ? int64_t{1} << value : value));
      }
    }
    return *this;
  }

  benchmark_base& add_int64_power_of_two_axis(std::string name, const std::vector<int64_t>& exponents) {
    return add_int64_axis(std::move(name), exponents, int64_axis_flags::power_of_two);
  }

  benchmark_base& add_float64_axis(std::string name, const std::vector<float64_t>& values) {
    axes_.push_back({std::move(name), detail::axis_kind::real, {}});
    for (const float64_t value : values) {
      char digits[32];
      std::snprintf(digits, sizeof(digits), "%.17g", value);
      axes_.back().values.emplace_back(digits);
    }
    return *this;
  }

 private:
  friend class state;
  friend class detail::module;
  friend struct detail::registrar;

  std::string name_;
  const char* file_ = "";
  int line_ = 0;
  std::string mistake_;
  bool is_cpu_only_ = false;
  /// The type axes come first.
  std::vector<detail::axis> axes_;
  std::size_t type_axis_count_ = 0;
  /// For the combinations of types that this module was compiled for.
  std::map<std::size_t, void (*)(state&)> functions_;
};

namespace detail {

inline std::deque<benchmark_base>& all_benchmarks() {
  static std::deque<benchmark_base> benchmarks;
  return benchmarks;
}

}  // namespace detail
}  // namespace nvbench
