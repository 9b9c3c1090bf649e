// Checks, traces and times the contenders of one configuration on an open device.
#pragma once

#include <functional>
#include <memory>
#include <random>
#include <set>
#include <vector>

#include "engine/protocol/messages.h"
#include "engine/runner/arena.h"
#include "engine/runner/contender.h"
#include "engine/runner/dram_sampling.h"
#include "engine/runner/gpu_monitor.h"
#include "engine/runner/rounds.h"

namespace ks {

/// Any call may throw std::runtime_error for a fault, after which the device is of no further use.
class Bench {
 public:
  /// Told which contender is about to run alone, or that all take turns. Called often.
  using Observer = std::function<void(std::optional<std::uint32_t>)>;

  Bench(std::unique_ptr<Backend> backend, protocol::Open settings, Observer observer);

  /// From now on, traced samples have their DRAM traffic. Throws if the counters are refused.
  void sample_dram_with(std::unique_ptr<DramSampler> sampler) { dram_.emplace(std::move(sampler)); }
  /// Measures the copy ceiling too.
  protocol::Opened describe_device();
  protocol::Measured measure(const std::string& benchmark, Workload& workload,
                             const protocol::Measure& request);
  /// Ends the sampling of DRAM traffic, which needs the same hardware.
  protocol::Counted count(const std::string& benchmark, Workload& workload, const protocol::Count& request);

 private:
  /// Gives each candidate its instance and its buffers.
  std::vector<Contender> set_up(const std::string& benchmark, Workload& workload, std::uint32_t unit,
                                std::span<const protocol::Candidate> candidates);
  /// Runs a step for each contender that is still in, and takes out those that it ends.
  void for_each_remaining(std::vector<Contender>& contenders, const std::function<void(Contender&)>& step);
  void reserve_buffers(std::vector<Contender>& contenders);
  void check(Instance& instance);
  void load_code_copies(Workload& workload, const protocol::Measure& request,
                        std::vector<Contender>& contenders);
  void find_out_if_gateable(Contender& contender);
  void trace(std::vector<Contender>& contenders);
  void time(std::vector<Contender>& contenders);
  void move_buffers(std::vector<Contender>& contenders, const std::set<std::size_t>& remaining);
  std::vector<std::vector<double>> run_passes(std::vector<Contender>& contenders,
                                              std::span<const PassOrder> orders);
  enum class Spacing : std::uint8_t {
    none,
    idle,  ///< The device rests before and after, so that a DRAM sample at either end holds nothing else.
  };
  void queue_sample(Contender& contender, std::span<void* const> addresses, Spacing spacing = Spacing::none);
  /// Takes a sample for each turn, in as many batches as the back end needs.
  std::vector<Sample> take_samples(std::size_t turns, const std::function<void(std::size_t)>& queue_turn);
  std::optional<double> measure_copy_ceiling();

  std::unique_ptr<Backend> backend_;
  /// The back end, or the current workload's own.
  Sampler* sampler_ = nullptr;
  std::set<const Sampler*> other_processes_;
  protocol::Open settings_;
  Observer observer_;
  BackendFacts facts_;
  GpuMonitor monitor_;
  std::optional<DramProbe> dram_;
  Arena arena_;
  std::mt19937_64 random_;
};

}  // namespace ks
