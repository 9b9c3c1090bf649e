#include "engine/runner/nvbench/trial_run.h"

#include <algorithm>

#include "engine/runner/nvbench/device_memory.h"
#include "engine/runner/workload.h"

namespace ks {
namespace {

/// A trace knows streams by number, so a write on each of the two that the events cover goes first.
void launch_and_find_streams(BenchmarkCall& call, const CallTarget& target, Backend& backend, Trial& trial) {
  const DeviceMemory byte = allocate_device_memory(backend, 1);
  if (!byte) throw NoTime{Outcome::skipped, "needs more memory than the device has to spare"};
  const auto start = [&] {
    backend.begin_trace();
    backend.begin_sample(false);
    backend.set_bytes(byte.get(), 0, 1);
    target.module->touch_default_stream(byte.get());
    backend.wait();
  };
  call.launch(start, [&] {
    backend.wait();
    backend.end_sample();
  });
  const auto records = backend.collect_samples().at(0).records;
  const auto is_write = [](const TraceRecord& record) { return record.kind == TraceRecord::Kind::memset; };
  if (records.size() < 2 || !is_write(records[0]) || !is_write(records[1])) {
    trial.why_unenclosed = "no trace shows which streams it uses";
    return;
  }
  // Behind the gate, work on the CPU would seem to take no time.
  if (records.size() == 2) trial.synchronizes = true;
  const bool is_enclosed = std::ranges::all_of(records, [&](const TraceRecord& record) {
    return record.stream == records[0].stream || record.stream == records[1].stream;
  });
  if (!is_enclosed) trial.why_unenclosed = "it uses other streams";
}

Trial try_once(const CallTarget& target, Backend& backend, bool& keeps_memory) {
  BenchmarkCall call(target, {}, {});
  Trial trial{.synchronizes = call.synchronizes()};
  call.launch();
  backend.wait();
  if (target.stream == nullptr) {
    call.launch();
  } else {
    launch_and_find_streams(call, target, backend, trial);
  }

  const AllocationLog& log = call.allocations();
  trial.buffers = log.lasting();
  trial.peak_bytes = log.peak_bytes();
  if (log.has_foreign()) trial.why_unrestorable = "it holds memory that is not from cudaMalloc";
  if (log.reallocates()) {
    trial.why_unrestorable = "its launches reallocate";
    // Allocating is then part of the work, and must take its real time.
    std::erase_if(trial.buffers, [](const LastingAllocation& one) { return one.is_from_launch; });
  }
  trial.report = call.finish();
  keeps_memory = !log.is_empty();
  return trial;
}

}  // namespace

Trial run_trial(const CallTarget& target, Backend& backend) {
  bool keeps_memory = false;
  Trial trial = try_once(target, backend, keeps_memory);
  if (!keeps_memory) return trial;
  // What a static variable keeps is not allocated again, and must never be given memory that others share.
  return try_once(target, backend, keeps_memory);
}

}  // namespace ks
