// Makes a module of the benchmarks declared so far. The runner includes it once, after the user's source.
#pragma once

#include <nvbench/runner/allocations.h>
#include <nvbench/state.cuh>

#if defined(NVBENCH_ENVIRONMENT) || defined(NVBENCH_MAIN_INITIALIZE_CUSTOM_PRE) ||            \
    defined(NVBENCH_MAIN_INITIALIZE_CUSTOM_POST) || defined(NVBENCH_MAIN_PARSE_CUSTOM_PRE) || \
    defined(NVBENCH_MAIN_PARSE_CUSTOM_POST) || defined(NVBENCH_MAIN_CUSTOM_ARGS_HANDLER) ||   \
    defined(NVBENCH_MAIN_RUN_BENCHMARKS_CUSTOM_PRE)
#error "KernelScope does not support additions to nvbench's main()"
#endif

namespace nvbench::detail {

#ifdef __NVCC__
inline std::uint64_t pool_bytes_before_set_up = 0;
#endif

void hand_over(ks::nvbench_abi::Launcher& launcher, bool synchronizes, ks::nvbench_abi::Host& host) {
#ifdef __NVCC__
  is_setting_up = false;
  NVBENCH_CUDA_CALL(cudaDeviceSynchronize());
  if (pool_bytes_in_use() > pool_bytes_before_set_up) host.allocator().add_foreign();
#endif
  const allocator_scope suspended(nullptr);
  host.exec(launcher, synchronizes);
}

class module final : public ks::nvbench_abi::Module {
 public:
  void describe(ks::nvbench_abi::Listener& listener) override {
    for (const benchmark_base& benchmark : all_benchmarks()) {
      listener.add_benchmark(benchmark.name_.c_str(), benchmark.file_, benchmark.line_,
                             benchmark.mistake_.c_str());
      for (const axis& one : benchmark.axes_) {
        listener.add_axis(one.name.c_str(), one.kind);
        for (const std::string& value : one.values) listener.add_value(value.c_str());
      }
    }
  }

  void run(const ks::nvbench_abi::Request& request, ks::nvbench_abi::Host& host) override {
    const benchmark_base& benchmark = all_benchmarks().at(request.benchmark);
    const allocator_scope scope(&host.allocator());
    state own(benchmark, request, host);
#ifdef __NVCC__
    int device = 0;
    NVBENCH_CUDA_CALL(cudaGetDevice(&device));
    if (!benchmark.is_cpu_only_) own.device_.emplace(device);
    pool_bytes_before_set_up = pool_bytes_in_use();
    const set_up_scope setting_up;
#else
    if (!benchmark.is_cpu_only_) own.skip("it is not marked set_is_cpu_only(true), so it needs a GPU");
#endif
    if (!own.is_skipped()) benchmark.functions_.at(request.type_combination)(own);
    const std::string note = note_of(own);
    host.report({static_cast<double>(own.items_), static_cast<double>(own.bytes_), note.c_str(),
                 own.is_skipped() ? own.skip_reason_.c_str() : nullptr});
  }

  void touch_default_stream([[maybe_unused]] void* memory) override {
#ifdef __NVCC__
    NVBENCH_CUDA_CALL(cudaMemsetAsync(memory, 0, 1, cudaStreamLegacy));
#endif
  }

 private:
#ifdef __NVCC__
  struct set_up_scope {
    set_up_scope() { is_setting_up = true; }
    ~set_up_scope() {
      is_setting_up = false;
      // A benchmark that finds too little memory skips itself, and that is no fault of the device.
      if (cudaPeekAtLastError() == cudaErrorMemoryAllocation) cudaGetLastError();
    }
  };
#endif

  static std::string note_of(const state& own) {
    std::string note;
    const auto add = [&](const std::string& part) {
      note += (note.empty() || part.empty() ? "" : "; ") + part;
    };
    for (const summary& one : own.summaries_) add(one.text());
    for (const std::string& call : own.setting_values_.overruled)
      add("KernelScope's stopping rule replaces " + call);
    if (own.wants_counters_) add("its collect_* calls are ignored");
    return note;
  }
};

}  // namespace nvbench::detail

extern "C" __attribute__((visibility("default"))) ks::nvbench_abi::Module* ks_get_nvbench_module() {
  static nvbench::detail::module module;
  return &module;
}
