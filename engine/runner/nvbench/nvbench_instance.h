// One configuration of an nvbench benchmark, measured in buffers that all contenders share.
//
// Its allocations are served from the runner's buffers, so placement is the same for every side. It keeps a
// copy of what its set-up wrote there, and puts that back before each sample. The function holds on to its
// pointers, so moving the buffers means running the set-up again.
#pragma once

#include <optional>

#include "engine/runner/nvbench/saved_buffers.h"
#include "engine/runner/nvbench/trial_run.h"
#include "engine/runner/workload.h"

namespace ks {

/// What one contender needs is done for all of a configuration, or their times could not be compared.
struct SharedConditions {
  bool synchronizes = false;
  /// If not empty, each sample ends by waiting for the whole device.
  std::string why_unenclosed;
  /// Whether each sample runs the set-up, in place of restoring a copy, and the reason if it is news.
  std::optional<std::string> why_set_up_each_time;
  /// What the copies and a set-up need, until it has been checked that there is room.
  std::uint64_t copy_bytes = 0;
  std::uint64_t set_up_bytes = 0;
  KnownContents contents;
};

class NvbenchInstance final : public Instance {
 public:
  /// Throws NoTime if it cannot be measured.
  NvbenchInstance(CallTarget target, Backend& backend, std::shared_ptr<SharedConditions> conditions,
                  CodeDigests code);
  NvbenchInstance(const NvbenchInstance&) = delete;
  NvbenchInstance& operator=(const NvbenchInstance&) = delete;
  ~NvbenchInstance() override;

  InstanceFacts facts() const override;
  void fill(std::span<void* const> addresses) override;
  void launch() override;
  void take_sample(const SampleSteps& steps) override;
  /// nvbench has no notion of a right result.
  void check() override {}

 private:
  void make_room_for_copy();
  void move_to(std::span<void* const> addresses);
  void restore_buffers();
  void after_launch();
  void end_call();

  CallTarget target_;
  Backend& backend_;
  std::shared_ptr<SharedConditions> conditions_;
  CodeDigests code_;
  Trial trial_;
  double move_s_ = 0;
  std::unique_ptr<SavedBuffers> copy_;
  std::vector<void*> addresses_;
  std::unique_ptr<BenchmarkCall> call_;
  /// Whether copy_ belongs to call_.
  bool is_saved_ = false;
};

}  // namespace ks
