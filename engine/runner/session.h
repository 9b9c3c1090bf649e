// The runner's side of a conversation with the engine.
#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/base/descriptor.h"
#include "engine/base/stopwatch.h"
#include "engine/base/work_queue.h"
#include "engine/protocol/messages.h"
#include "engine/runner/bench.h"
#include "engine/runner/program_host.h"
#include "engine/runner/workload_set.h"

namespace ks {

/// The calling thread reads requests and keeps watch, one thread drives the device, and others compile.
class RunnerSession {
 public:
  RunnerSession(Descriptor input, Descriptor output) : input_(std::move(input)), output_(std::move(output)) {}

  /// Ends the process when the engine hangs up or the device faults, without waiting for a kernel.
  [[noreturn]] void serve();

 private:
  void handle(const protocol::Probe& request);
  void handle(const protocol::Open& request);
  void handle(const protocol::Compile& request);
  void handle(const protocol::Measure& request);
  void handle(const protocol::Inspect& request);
  void handle(const protocol::Execute& request);
  void handle(const protocol::Count& request);
  void handle(const protocol::SampleDram& request);

  void serve_until_done();
  void open_device(const protocol::Open& request, const std::stop_token& stop);
  void open_workloads(const protocol::Open& request, const std::stop_token& stop);
  void measure(const protocol::Measure& request);
  /// Turns what it throws into a Fault, and has the watchdog wait for it.
  void on_device(const std::function<void()>& work);
  /// Waits until the toolchain has been found, which can take seconds, or throws why it was not.
  ModuleCache& cache() const { return *cache_.get(); }
  void note_running(std::optional<std::uint32_t> candidate);
  void send(const protocol::Reply& reply);
  /// Sends a last reply, after which serve() ends.
  void give_up(const protocol::Reply& reply);
  /// Runs an action, and gives up with a Failure if it throws.
  void guarded(const std::function<void()>& action);

  Descriptor input_;
  Descriptor output_;
  std::mutex output_mutex_;
  std::atomic<bool> is_done_ = false;

  double timeout_s_ = 0;
  const Stopwatch uptime_;
  /// When the device thread last made progress, while it is measuring.
  std::atomic<double> last_progress_s_ = idle;
  static constexpr double idle = -1;
  std::optional<std::uint32_t> running_;

  std::mutex offer_mutex_;
  protocol::Devices offer_;
  std::shared_future<std::unique_ptr<ModuleCache>> cache_;
  /// The engine asks for nothing of them until they have been described.
  std::optional<WorkloadSet> workloads_;
  std::atomic<bool> is_described_ = false;
  std::optional<Bench> bench_;
  std::optional<WorkQueue> compilers_;
  ProgramHost programs_;
  std::optional<WorkQueue> program_thread_{std::in_place, 1};
  WorkQueue device_thread_{1};
};

}  // namespace ks
