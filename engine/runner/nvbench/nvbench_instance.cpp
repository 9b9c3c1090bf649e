#include "engine/runner/nvbench/nvbench_instance.h"

#include <algorithm>

#include "engine/base/stopwatch.h"
#include "engine/base/text.h"

namespace ks {
namespace {

/// The runner leaves megabytes between buffers, in which to move them.
constexpr std::size_t most_shared_buffers = 64;
constexpr const char* lack_of_room = "the device has no room for a copy of each input";

bool has_room_for(std::uint64_t bytes, const Backend& backend) {
  return bytes <= backend.free_bytes() / 8 * 7;
}

}  // namespace

NvbenchInstance::NvbenchInstance(CallTarget target, Backend& backend,
                                 std::shared_ptr<SharedConditions> conditions, CodeDigests code)
    : target_(std::move(target)),
      backend_(backend),
      conditions_(std::move(conditions)),
      code_(std::move(code)) {
  const Stopwatch stopwatch;
  trial_ = run_trial(target_, backend_);
  move_s_ = stopwatch.seconds();

  const bool is_too_many = trial_.buffers.size() > most_shared_buffers;
  if (is_too_many || !has_room_for(SavedBuffers::bytes_for(trial_.buffers) + trial_.peak_bytes, backend_)) {
    trial_.buffers.clear();
    trial_.why_unrestorable = is_too_many ? "it has too many allocations to share" : lack_of_room;
  }
  SharedConditions& shared = *conditions_;
  if (!trial_.why_unrestorable.empty() || (trial_.buffers.empty() && !shared.why_set_up_each_time))
    shared.why_set_up_each_time = trial_.why_unrestorable;
  if (!trial_.why_unenclosed.empty()) shared.why_unenclosed = trial_.why_unenclosed;
  const bool is_on_gpu = target_.stream != nullptr;
  shared.synchronizes |= is_on_gpu && (trial_.synchronizes || !trial_.why_unenclosed.empty());
  shared.copy_bytes += SavedBuffers::bytes_for(trial_.buffers);
  shared.set_up_bytes = std::max(shared.set_up_bytes, trial_.peak_bytes);
}

NvbenchInstance::~NvbenchInstance() {
  // After a fault the device is of no use, and the runner is about to exit.
  if (std::uncaught_exceptions() > 0) return;
  try {
    end_call();
  } catch (...) {  // NOLINT(bugprone-empty-catch): the trial has run the same code, and reported on it.
  }
}

InstanceFacts NvbenchInstance::facts() const {
  const SharedConditions& shared = *conditions_;
  std::vector<std::string> notes{trial_.report.note};
  if (const std::string reason = shared.why_set_up_each_time.value_or(""); !reason.empty())
    notes.push_back("each sample is the first launch after a set-up, since " + reason);
  if (!shared.why_unenclosed.empty())
    notes.push_back("each sample waits for the whole device, since " + shared.why_unenclosed);
  std::erase(notes, "");
  InstanceFacts facts{.items = trial_.report.items,
                      .bytes = trial_.report.bytes,
                      .synchronizes = shared.synchronizes,
                      .note = join(notes, "; "),
                      .code = code_,
                      .move_s = shared.why_set_up_each_time ? 0 : move_s_};
  for (const LastingAllocation& buffer : trial_.buffers) facts.buffer_bytes.push_back(buffer.bytes);
  return facts;
}

void NvbenchInstance::fill(std::span<void* const> addresses) {
  make_room_for_copy();
  if (conditions_->why_set_up_each_time || !call_ || !std::ranges::equal(addresses, addresses_))
    move_to(addresses);
  if (is_saved_) restore_buffers();
}

/// Only now has the runner taken its own share of the memory.
void NvbenchInstance::make_room_for_copy() {
  SharedConditions& shared = *conditions_;
  if (copy_ || shared.why_set_up_each_time) return;
  const std::uint64_t needed = std::exchange(shared.copy_bytes, 0) + std::exchange(shared.set_up_bytes, 0);
  DeviceMemory memory;
  if (has_room_for(needed, backend_))
    memory = allocate_device_memory(backend_, SavedBuffers::bytes_for(trial_.buffers));
  if (memory) {
    copy_ = std::make_unique<SavedBuffers>(backend_, std::move(memory), trial_.buffers, shared.contents);
  } else {
    shared.why_set_up_each_time = lack_of_room;
  }
}

void NvbenchInstance::move_to(std::span<void* const> addresses) {
  // The set-up may write on any stream, so the samples that are queued in this memory go first.
  backend_.wait();
  const Stopwatch stopwatch;
  end_call();
  addresses_.assign(addresses.begin(), addresses.end());
  if (!conditions_->why_set_up_each_time) copy_->before_set_up(addresses_);
  call_ = std::make_unique<BenchmarkCall>(target_, trial_.buffers, addresses_);
  if (conditions_->why_set_up_each_time) return;

  copy_->after_set_up();
  backend_.wait();
  call_->launch();
  backend_.wait();
  copy_->after_first_launch();
  is_saved_ = true;
  move_s_ = stopwatch.seconds();
  if (call_->allocations().follows_plan()) return;
  conditions_->why_set_up_each_time = "its allocations differ from one set-up to the next";
  end_call();
  call_ = std::make_unique<BenchmarkCall>(target_, trial_.buffers, addresses_);
}

void NvbenchInstance::restore_buffers() {
  // Work on other streams is not ordered with the copies.
  const bool must_wait = !conditions_->why_unenclosed.empty();
  if (must_wait) backend_.wait();
  copy_->restore();
  if (must_wait) backend_.wait();
}

void NvbenchInstance::launch() {
  call_->launch();
  after_launch();
}

void NvbenchInstance::take_sample(const SampleSteps& steps) {
  const auto start = [&] {
    steps.prepare_cache();
    // Or the host would run ahead of the flush, which would hide some of its time.
    if (conditions_->synchronizes) backend_.wait();
    steps.begin();
  };
  call_->launch(start, [&] {
    if (!conditions_->why_unenclosed.empty()) backend_.wait();
    steps.end();
  });
  after_launch();
}

void NvbenchInstance::after_launch() {
  if (is_saved_) copy_->after_launch();
  if (is_saved_ && !call_->allocations().follows_plan())
    conditions_->why_set_up_each_time = "its launches reallocate";
  if (!conditions_->why_set_up_each_time) return;
  // The next contender needs the memory.
  is_saved_ = false;
  end_call();
}

void NvbenchInstance::end_call() {
  const std::unique_ptr<BenchmarkCall> call = std::move(call_);
  const bool was_saved = std::exchange(is_saved_, false);
  if (!call || !call->is_paused()) return;
  if (was_saved) {
    // The rest of the function may read its output, which others have overwritten since. What is known may be
    // of other addresses by now.
    conditions_->contents.clear();
    restore_buffers();
    call->launch();
  }
  backend_.wait();
  conditions_->contents.clear();
  call->finish();
}

}  // namespace ks
