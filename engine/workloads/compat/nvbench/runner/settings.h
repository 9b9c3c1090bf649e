// The settings that a benchmark and each of its states both have.
#pragma once

#include <nvbench/types.cuh>

#include <set>
#include <string>

namespace nvbench::detail {

struct setting_values {
  bool is_gate_disabled = false;
  /// The calls about when to stop sampling. A verdict needs the runner's own rule, so the row names them.
  std::set<std::string> overruled;
};

template <class Owner>
class settings {
 public:
  Owner& set_disable_blocking_kernel(bool is_disabled) {
    setting_values_.is_gate_disabled = is_disabled;
    return static_cast<Owner&>(*this);
  }

  Owner& set_min_samples(int64_t) { return overrule("set_min_samples"); }
  Owner& set_min_time(float64_t) { return overrule("set_min_time"); }
  Owner& set_max_noise(float64_t) { return overrule("set_max_noise"); }
  Owner& set_skip_time(float64_t) { return overrule("set_skip_time"); }
  Owner& set_timeout(float64_t) { return overrule("set_timeout"); }
  Owner& set_stopping_criterion(const std::string&) { return overrule("set_stopping_criterion"); }
  Owner& set_criterion_param_int64(const std::string&, int64_t) { return overrule("set_criterion_param"); }
  Owner& set_criterion_param_float64(const std::string&, float64_t) {
    return overrule("set_criterion_param");
  }

 protected:
  setting_values setting_values_;

 private:
  Owner& overrule(const char* call) {
    setting_values_.overruled.insert(call);
    return static_cast<Owner&>(*this);
  }
};

}  // namespace nvbench::detail
