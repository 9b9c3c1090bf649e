#include "engine/runner/nvbench/benchmark_call.h"

#include <new>

#include "engine/runner/workload.h"

namespace ks {
namespace {

/// A sample is one interval, so no other use of the timer may pass for one.
class OneIntervalTimer final : public nvbench_abi::Timer {
 public:
  OneIntervalTimer(const std::function<void()>& on_start, const std::function<void()>& on_stop)
      : on_start_(on_start), on_stop_(on_stop) {}

  void start() override {
    stage_ = stage_ == Stage::ready ? Stage::running : Stage::misused;
    if (stage_ == Stage::running) on_start_();
  }
  void stop() override {
    stage_ = stage_ == Stage::running ? Stage::stopped : Stage::misused;
    if (stage_ == Stage::stopped) on_stop_();
  }
  bool has_one_interval() const { return stage_ == Stage::stopped; }

 private:
  enum class Stage : std::uint8_t { ready, running, stopped, misused };

  const std::function<void()>& on_start_;
  const std::function<void()>& on_stop_;
  Stage stage_ = Stage::ready;
};

}  // namespace

BenchmarkCall::BenchmarkCall(const CallTarget& target, std::span<const LastingAllocation> plan,
                             std::span<void* const> addresses)
    : allocations_(plan, addresses), fiber_([this, &target] {
        std::vector<const char*> values;
        values.reserve(target.arguments.size());
        for (const std::string& argument : target.arguments) values.push_back(argument.c_str());
        target.module->run({target.benchmark, target.type_combination, values.data(), target.stream}, *this);
      }) {
  resume();
  if (!is_paused()) throw NoTime{Outcome::crashed, "it calls neither state.exec() nor state.skip()"};
}

void BenchmarkCall::launch(const std::function<void()>& start, const std::function<void()>& stop) {
  OneIntervalTimer timer(start, stop);
  allocations_.begin_launch();
  try {
    launcher_->launch(timer);
    if (timer.has_one_interval()) return;
    misuse_ = "each launch must call timer.start() and then timer.stop(), once";
  } catch (...) {
    launch_failure_ = std::current_exception();
  }
  // The function gets to free its memory, and to catch the exception as it could under nvbench.
  resume();
  throw NoTime{Outcome::crashed, "a launch threw an exception, which the benchmark swallowed"};
}

CallReport BenchmarkCall::finish() {
  resume();
  return report_;
}

void BenchmarkCall::exec(nvbench_abi::Launcher& launcher, bool synchronizes) {
  if (launcher_ != nullptr) {
    misuse_ = "it calls state.exec() twice, and a row holds one time";
    return;
  }
  launcher_ = &launcher;
  synchronizes_ = synchronizes;
  fiber_.pause();
  if (launch_failure_) std::rethrow_exception(launch_failure_);
}

void BenchmarkCall::report(const nvbench_abi::Report& report) {
  report_ = {report.items, report.bytes, report.note};
  if (report.skip_reason != nullptr) skip_reason_ = report.skip_reason;
}

void BenchmarkCall::resume() {
  try {
    fiber_.resume();
  } catch (const std::bad_alloc&) {
    throw NoTime{Outcome::skipped, "needs more memory than the device has to spare"};
  } catch (const std::exception& error) {
    throw NoTime{Outcome::crashed, error.what()};
  } catch (...) {
    throw NoTime{Outcome::crashed, "it threw something that is no std::exception"};
  }
  if (!misuse_.empty()) throw NoTime{Outcome::crashed, misuse_};
  if (!skip_reason_.empty()) throw NoTime{Outcome::skipped, skip_reason_};
}

}  // namespace ks
