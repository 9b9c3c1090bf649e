// What the runner needs from any kind of workload.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <stop_token>
#include <string>

#include "engine/compile/code_digest.h"
#include "engine/gpu/backend.h"
#include "engine/protocol/messages.h"

namespace ks {

/// Thrown when a workload ends a configuration without a time. A fault is a std::runtime_error.
struct NoTime {
  Outcome outcome;
  std::string reason;
};

/// What an instance says of itself.
struct InstanceFacts {
  /// The runner owns these buffers, and moves them between samples.
  std::vector<std::uint64_t> buffer_bytes;
  /// Each for one launch, and 0 where unknown.
  double items = 0;
  double bytes = 0;
  double flops = 0;
  bool has_check = false;
  /// Whether a launch waits for the device.
  bool synchronizes = false;
  std::string note;
  std::string stand_in;
  /// Such as "CUB 3.0.1".
  std::string library;
  CodeDigests code;
  /// How long fill() takes for new addresses, where that is much longer than for the same ones.
  double move_s = 0;
};

/// What makes a launch a sample, in this order.
struct SampleSteps {
  std::function<void()> prepare_cache;
  std::function<void()> begin;
  std::function<void()> end;
};

/// One configuration of one build, set up to take samples. A sample is fill(), and then a timed launch().
class Instance {
 public:
  virtual ~Instance() = default;

  /// A check may change them.
  virtual InstanceFacts facts() const = 0;
  virtual void fill(std::span<void* const> addresses) = 0;
  virtual void launch() = 0;
  /// A timed launch. Only some of it need lie between the steps.
  virtual void take_sample(const SampleSteps& steps) {
    steps.prepare_cache();
    steps.begin();
    launch();
    steps.end();
  }
  /// Of the last launch's output.
  virtual void check() = 0;
};

struct InstanceContext {
  void* stream = nullptr;
  std::uint64_t seed = 0;
  Backend* backend = nullptr;
  /// Each number stands for a copy of the build's code, loaded at an address of its own.
  std::size_t code_copy = 0;
};

/// The files that hold a unit's code, with the build of each.
using UnitModules = std::set<std::pair<BuildLabel, std::filesystem::path>>;

class Workload {
 public:
  virtual ~Workload() = default;

  /// Its benchmarks, as the last build has them. Called once, before all else.
  virtual std::vector<WorkloadSpec> describe(const std::stop_token& stop) = 0;
  /// Readies a unit for every build. Several may be under way at once, and beside set_up().
  virtual protocol::Compiled compile(const protocol::Compile& request, const std::stop_token& stop) = 0;
  /// Throws NoTime if the candidate cannot be measured, or protocol::WrongGuess.
  virtual std::unique_ptr<Instance> set_up(std::uint32_t unit, const protocol::Candidate& candidate,
                                           const InstanceContext& context) = 0;
  /// Of a unit that has been compiled. Empty where the code is not ours to read.
  virtual UnitModules modules_of(std::uint32_t /*unit*/) { return {}; }
  /// Sees the results of each configuration before they are sent.
  virtual void review(std::uint32_t /*unit*/, Dataset& /*results*/) {}
  /// Null unless its launches happen in another process, where the samples must then be taken.
  virtual Sampler* own_sampler() { return nullptr; }
};

}  // namespace ks
