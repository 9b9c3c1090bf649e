// One configuration of a benchmark, as its function sees it.
#pragma once

#include <nvbench/runner/launcher.h>
#include <nvbench/benchmark_base.cuh>
#include <nvbench/device_info.cuh>
#include <nvbench/exec_tag.cuh>
#include <nvbench/launch.cuh>
#include <nvbench/summary.cuh>

#include <optional>
#include <stdexcept>

namespace nvbench {

class state : public detail::settings<state> {
 public:
  state(const state&) = delete;
  state& operator=(const state&) = delete;

  int64_t get_int64(const std::string& name) const { return std::stoll(value_of(name, kind::integer)); }
  float64_t get_float64(const std::string& name) const { return std::stod(value_of(name, kind::real)); }
  const std::string& get_string(const std::string& name) const { return value_of(name, kind::text); }

  int64_t get_int64_or_default(const std::string& name, int64_t fallback) const {
    return find(name, kind::integer) != nullptr ? get_int64(name) : fallback;
  }
  float64_t get_float64_or_default(const std::string& name, float64_t fallback) const {
    return find(name, kind::real) != nullptr ? get_float64(name) : fallback;
  }
  const std::string& get_string_or_default(const std::string& name, const std::string& fallback) const {
    return find(name, kind::text) != nullptr ? get_string(name) : fallback;
  }

  // A column name only makes nvbench print the number, which the row's rates hold already.
  void add_element_count(std::size_t count, const std::string& /*column*/ = "") { items_ += count; }
  void set_element_count(std::size_t count) { items_ = count; }
  std::size_t get_element_count() const { return items_; }

  template <class Element = char>
  void add_global_memory_reads(std::size_t count, const std::string& /*column*/ = "") {
    bytes_ += count * sizeof(Element);
  }
  template <class Element = char>
  void add_global_memory_writes(std::size_t count, const std::string& /*column*/ = "") {
    bytes_ += count * sizeof(Element);
  }
  void set_global_memory_rw_bytes(std::size_t bytes) { bytes_ = bytes; }
  std::size_t get_global_memory_rw_bytes() const { return bytes_; }

  summary& add_summary(std::string tag) { return summaries_.emplace_back(std::move(tag)); }
  void add_buffer_size(std::size_t bytes, std::string tag, const std::string& column = "",
                       const std::string& /*description*/ = "") {
    add_summary(column.empty() ? std::move(tag) : column).set_string("value", std::to_string(bytes) + " B");
  }

  // nvbench reads these in launches of their own, so leaving them out changes no time.
  void collect_cupti_metrics() { wants_counters_ = true; }
  void collect_dram_throughput() { collect_cupti_metrics(); }
  void collect_l1_hit_rates() { collect_cupti_metrics(); }
  void collect_l2_hit_rates() { collect_cupti_metrics(); }
  void collect_loads_efficiency() { collect_cupti_metrics(); }
  void collect_stores_efficiency() { collect_cupti_metrics(); }

  void skip(std::string reason) { skip_reason_ = std::move(reason); }
  bool is_skipped() const { return !skip_reason_.empty(); }
  const std::string& get_skip_reason() const { return skip_reason_; }

  const benchmark_base& get_benchmark() const { return benchmark_; }
  bool get_is_cpu_only() const { return benchmark_.is_cpu_only_; }
  const std::optional<device_info>& get_device() const { return device_; }
  cuda_stream& get_cuda_stream() { return stream_; }
  void set_cuda_stream(cuda_stream&& stream) { stream_ = std::move(stream); }

  template <bool HasTimer, bool Synchronizes, class Function>
  void exec(exec_tag::options<HasTimer, Synchronizes>, Function&& function) {
    if (is_skipped()) return;
    detail::launcher<HasTimer, std::remove_reference_t<Function>> launcher(function, stream_, host_);
    detail::hand_over(launcher, Synchronizes || setting_values_.is_gate_disabled || get_is_cpu_only(), host_);
  }

  template <class Function>
  void exec(Function&& function) {
    exec(exec_tag::none, function);
  }

 private:
  friend class detail::module;
  using kind = detail::axis_kind;

  state(const benchmark_base& benchmark, const ks::nvbench_abi::Request& request, ks::nvbench_abi::Host& host)
      : benchmark_(benchmark),
        host_(host),
        values_(request.values, request.values + benchmark.axes_.size()),
        stream_(static_cast<cudaStream_t>(request.stream), false) {
    setting_values_ = benchmark.setting_values_;
  }

  const std::string* find(const std::string& name, kind wanted) const {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const detail::axis& axis = benchmark_.axes_[i];
      const bool suits = axis.kind == wanted || (axis.kind == kind::type && wanted == kind::text);
      if (suits && axis.name == name) return &values_[i];
    }
    return nullptr;
  }

  const std::string& value_of(const std::string& name, kind wanted) const {
    if (const std::string* value = find(name, wanted)) return *value;
    const char* const type = wanted == kind::integer ? "int64" : wanted == kind::real ? "float64" : "string";
    throw std::runtime_error(std::string("it has no ") + type + " axis named '" + name + "'");
  }

  const benchmark_base& benchmark_;
  ks::nvbench_abi::Host& host_;
  std::vector<std::string> values_;
  cuda_stream stream_;
  std::optional<device_info> device_;
  std::size_t items_ = 0;
  std::size_t bytes_ = 0;
  std::deque<summary> summaries_;
  std::string skip_reason_;
  bool wants_counters_ = false;
};

}  // namespace nvbench
