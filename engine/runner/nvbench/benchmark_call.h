// One call of a benchmark's function, held inside state.exec() while the runner launches.
//
// The launcher's captures live on the function's stack, so the function runs on a fiber. Launches are plain
// calls from the runner's own stack, and cost every build the same.
#pragma once

#include <functional>
#include <string>

#include "engine/runner/nvbench/allocation_log.h"
#include "engine/runner/nvbench/fiber.h"

namespace ks {

/// One configuration of a loaded module.
struct CallTarget {
  nvbench_abi::Module* module = nullptr;
  std::size_t benchmark = 0;
  std::size_t type_combination = 0;
  std::vector<std::string> arguments;
  void* stream = nullptr;
};

struct CallReport {
  double items = 0;
  double bytes = 0;
  std::string note;
};

/// Each step throws NoTime if the benchmark skips itself, throws, or misuses nvbench.
class BenchmarkCall final : private nvbench_abi::Host {
 public:
  /// Runs the set-up.
  BenchmarkCall(const CallTarget& target, std::span<const LastingAllocation> plan,
                std::span<void* const> addresses);

  /// `start` and `stop` enclose the part that is to be timed.
  void launch(
      const std::function<void()>& start = [] {}, const std::function<void()>& stop = [] {});
  /// Runs the rest of the function, which may read the output. The device must be idle.
  CallReport finish();

  bool is_paused() const { return !fiber_.has_ended(); }
  bool synchronizes() const { return synchronizes_; }
  const AllocationLog& allocations() const { return allocations_; }

 private:
  void exec(nvbench_abi::Launcher& launcher, bool synchronizes) override;
  void report(const nvbench_abi::Report& report) override;
  nvbench_abi::Allocator& allocator() override { return allocations_; }
  void resume();

  AllocationLog allocations_;
  Fiber fiber_;
  nvbench_abi::Launcher* launcher_ = nullptr;
  bool synchronizes_ = false;
  std::exception_ptr launch_failure_;
  std::string misuse_;
  std::string skip_reason_;
  CallReport report_;
};

}  // namespace ks
