// Hands the function of state.exec() to the runner.
#pragma once

#include <nvbench/runner/abi.h>
#include <nvbench/launch.cuh>

namespace nvbench::detail {

/// Who sees the allocations now. Several configurations of one module are under way at a time.
inline ks::nvbench_abi::Allocator* current_allocator = nullptr;

class allocator_scope {
 public:
  explicit allocator_scope(ks::nvbench_abi::Allocator* allocator) : earlier_(current_allocator) {
    current_allocator = allocator;
  }
  allocator_scope(const allocator_scope&) = delete;
  allocator_scope& operator=(const allocator_scope&) = delete;
  ~allocator_scope() { current_allocator = earlier_; }

 private:
  ks::nvbench_abi::Allocator* earlier_;
};

template <bool HasTimer, class Function>
class launcher final : public ks::nvbench_abi::Launcher {
 public:
  launcher(Function& function, const cuda_stream& stream, ks::nvbench_abi::Host& host)
      : function_(function), launch_(stream), allocator_(host.allocator()) {}

  void launch(ks::nvbench_abi::Timer& timer) override {
    const allocator_scope scope(&allocator_);
    if constexpr (HasTimer) {
      function_(launch_, timer);
    } else {
      timer.start();
      function_(launch_);
      timer.stop();
    }
  }

 private:
  Function& function_;
  nvbench::launch launch_;
  ks::nvbench_abi::Allocator& allocator_;
};

/// Defined in module.h.
void hand_over(ks::nvbench_abi::Launcher& launcher, bool synchronizes, ks::nvbench_abi::Host& host);

}  // namespace nvbench::detail
