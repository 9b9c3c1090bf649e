#include "engine/runner/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <thread>

#include "engine/base/environment.h"
#include "engine/base/statistics.h"
#include "engine/base/stopwatch.h"
#include "engine/runner/collect_results.h"

namespace ks {
namespace {

/// A memory checker needs separate buffers, and makes launches wait, which no gate survives.
bool is_under_checker() {
  return environment_value("KERNELSCOPE_UNDER_CHECKER").has_value();
}

std::size_t buffer_slack(BackendKind backend) {
  if (is_under_checker()) return 0;
  return backend == BackendKind::host ? 1U << 20U : 32U << 20U;
}

/// Where the placement favours no side, moving the buffers may take a tenth of the time.
double time_between_moves(const std::vector<Contender>& contenders) {
  double move_s = 0;
  for (const Contender& contender : contenders) {
    if (contender.is_in())
      move_s += contender.instance->facts().move_s * static_cast<double>(1 + contender.copies.size());
  }
  return 10 * move_s;
}

/// An ungated sample includes the host's time, which depends on where the code was loaded. That is worth a
/// fraction of a microsecond, and would stay with one side for the whole run.
bool depends_on_code_placement(const Contender& contender) {
  constexpr double longest_affected_s = 200e-6;
  return contender.is_in() && !contender.is_gated && contender.traced &&
         contender.traced->seconds < longest_affected_s;
}

}  // namespace

Bench::Bench(std::unique_ptr<Backend> backend, protocol::Open settings, Observer observer)
    : backend_(std::move(backend)),
      settings_(std::move(settings)),
      observer_(std::move(observer)),
      facts_(backend_->facts()),
      monitor_(settings_.backend == BackendKind::cuda ? facts_.pci_bus_id : ""),
      arena_(*backend_, buffer_slack(settings_.backend)),
      random_(settings_.seed) {}

protocol::Opened Bench::describe_device() {
  const auto known = [](double value) { return value > 0 ? std::optional(value) : std::nullopt; };
  const auto copy_bytes_per_s = measure_copy_ceiling();
  // A peak that a copy beats comes from a clock that means something else.
  if (copy_bytes_per_s > facts_.peak_bytes_per_s) facts_.peak_bytes_per_s = 0;
  protocol::Opened opened{
      {facts_.device_name, known(facts_.peak_bytes_per_s), copy_bytes_per_s, known(facts_.peak_flops_per_s)}};
  for (const auto& [name, value] : facts_.provenance) opened.facts.push_back({name, value});
  monitor_.observe();
  for (Fact& fact : monitor_.facts()) opened.facts.push_back(std::move(fact));
  return opened;
}

std::optional<double> Bench::measure_copy_ceiling() {
  const std::uint64_t bytes = std::min<std::uint64_t>(
      settings_.backend == BackendKind::host ? 64U << 20U : 1U << 30U, arena_.capacity() / 4);
  if (is_under_checker() || !arena_.reserve(std::array{bytes, bytes})) return std::nullopt;
  // The first copy loads code, so it goes before any gate.
  auto addresses = arena_.place(random_);
  backend_->copy(addresses[1], addresses[0], bytes);
  for (int i = 0; i < 11; ++i) {
    addresses = arena_.place(random_);
    backend_->flush_cache();
    backend_->begin_sample(true);
    backend_->copy(addresses[1], addresses[0], bytes);
    backend_->end_sample();
  }
  std::vector<double> times_s;
  for (const Sample& sample : backend_->collect_samples()) times_s.push_back(sample.seconds);
  return 2 * static_cast<double>(bytes) / median(times_s);
}

std::vector<Contender> Bench::set_up(const std::string& benchmark, Workload& workload, std::uint32_t unit,
                                     std::span<const protocol::Candidate> candidates) {
  sampler_ = workload.own_sampler() != nullptr ? workload.own_sampler() : backend_.get();
  if (sampler_ != backend_.get()) other_processes_.insert(sampler_);
  monitor_.expect_processes(1 + other_processes_.size());
  std::vector<Contender> contenders;
  contenders.reserve(candidates.size());
  for (const protocol::Candidate& candidate : candidates)
    contenders.push_back(
        {{benchmark, facts_.device_name, settings_.backend, candidate.build, candidate.axes}});

  arena_.release_if_large();
  for_each_remaining(contenders, [&](Contender& contender) {
    contender.instance = workload.set_up(unit, candidates[&contender - contenders.data()],
                                         {backend_->stream(), settings_.seed, backend_.get()});
    const InstanceFacts own = contender.instance->facts();
    contender.result.code_digest = own.code.device;
    contender.result.stand_in = own.stand_in;
    contender.host_digest = own.code.host;
  });
  reserve_buffers(contenders);
  arena_.hold_places_for(time_between_moves(contenders));
  return contenders;
}

protocol::Measured Bench::measure(const std::string& benchmark, Workload& workload,
                                  const protocol::Measure& request) {
  const Stopwatch whole;
  auto contenders = set_up(benchmark, workload, request.unit, request.candidates);

  const Stopwatch checking;
  for_each_remaining(contenders, [&](Contender& contender) {
    check(*contender.instance);
    if (contender.instance->facts().has_check) contender.result.verified = true;
  });
  const double check_s = checking.seconds();

  for_each_remaining(contenders, [&](Contender& contender) { find_out_if_gateable(contender); });
  const Stopwatch tracing;
  trace(contenders);
  const double trace_s = tracing.seconds();
  take_out_converted_offset_types(contenders);
  if (settings_.only_changed) take_out_unchanged(contenders, settings_.baseline);
  if (sampler_ == backend_.get()) load_code_copies(workload, request, contenders);
  arena_.hold_places_for(time_between_moves(contenders));
  time(contenders);

  Dataset results = collect_results(contenders, dram_ ? dram_->take() : std::vector<DramSample>());
  if (dram_) dram_->review(results);
  return {std::move(results), check_s, trace_s, whole.seconds() - check_s - trace_s, request.task};
}

protocol::Counted Bench::count(const std::string& benchmark, Workload& workload,
                               const protocol::Count& request) {
  constexpr int most_passes = 16;
  dram_.reset();
  auto contenders = set_up(benchmark, workload, request.unit, request.candidates);
  for_each_remaining(contenders, [&](Contender& contender) { check(*contender.instance); });
  protocol::Counted counted;
  counted.launches.resize(contenders.size());
  const auto addresses = arena_.place(random_);
  for_each_remaining(contenders, [&](Contender& contender) {
    // The profiler waits for each kernel.
    contender.is_gated = false;
    std::optional<std::vector<CounterValues>> launches;
    for (int pass = 0; pass < most_passes && !launches; ++pass) {
      sampler_->begin_counting();
      queue_sample(contender, addresses);
      launches = sampler_->collect_samples().at(0).counters;
    }
    if (launches) counted.launches[&contender - contenders.data()] = std::move(*launches);
  });
  for (const Contender& contender : contenders) {
    if (!contender.is_in()) counted.problem = contender.result.note;
  }
  return counted;
}

void Bench::for_each_remaining(std::vector<Contender>& contenders,
                               const std::function<void(Contender&)>& step) {
  for (std::uint32_t i = 0; i < contenders.size(); ++i) {
    if (!contenders[i].is_in()) continue;
    observer_(i);
    try {
      step(contenders[i]);
    } catch (NoTime& reason) {
      // A fault that is still on its way must be laid at this contender's door.
      sampler_->collect_samples();
      contenders[i].take_out(reason.outcome, std::move(reason.reason));
    }
  }
  observer_(std::nullopt);
}

/// Wider offsets can need more memory, so the largest contenders leave first.
void Bench::reserve_buffers(std::vector<Contender>& contenders) {
  for (;;) {
    std::vector<std::uint64_t> sizes;
    Contender* largest = nullptr;
    double most_bytes = 0;
    for (Contender& contender : contenders) {
      if (!contender.is_in()) continue;
      const auto own = contender.instance->facts().buffer_bytes;
      sizes.resize(std::max(sizes.size(), own.size()));
      for (std::size_t i = 0; i < own.size(); ++i) sizes[i] = std::max(sizes[i], own[i]);
      const double bytes = std::accumulate(own.begin(), own.end(), 0.0);
      if (bytes < most_bytes) continue;
      largest = &contender;
      most_bytes = bytes;
    }
    if (largest == nullptr || arena_.reserve(sizes)) return;
    largest->take_out(
        Outcome::skipped,
        fmt::format("needs {} of memory, and the device has {} to spare", format_scaled(most_bytes, "B"),
                    format_scaled(static_cast<double>(arena_.capacity()), "B")));
  }
}

/// This is also each kernel's first launch, which loads its code and so cannot wait behind a gate.
void Bench::check(Instance& instance) {
  const auto addresses = arena_.place(random_);
  arena_.poison(addresses);
  instance.fill(addresses);
  instance.launch();
  sampler_->wait();
  instance.check();
}

void Bench::load_code_copies(Workload& workload, const protocol::Measure& request,
                             std::vector<Contender>& contenders) {
  constexpr std::size_t copy_count = 3;
  if (settings_.builds.size() < 2 || is_under_checker() ||
      std::ranges::none_of(contenders, depends_on_code_placement))
    return;
  for (std::size_t copy = 1; copy < copy_count; ++copy) {
    for_each_remaining(contenders, [&](Contender& contender) {
      check(*contender.copies.emplace_back(
          workload.set_up(request.unit, request.candidates[&contender - contenders.data()],
                          {backend_->stream(), settings_.seed, backend_.get(), copy})));
    });
  }
}

void Bench::find_out_if_gateable(Contender& contender) {
  // A busy host can outlast the gate's patience too, but hardly three times running.
  contender.is_gated = !contender.instance->facts().synchronizes && !is_under_checker();
  for (int attempt = 0; contender.is_gated && attempt < 3; ++attempt) {
    queue_sample(contender, arena_.place(random_));
    const Sample sample = sampler_->collect_samples().front();
    contender.rough_time_s = sample.seconds;
    if (!sample.is_spoiled) return;
  }
  contender.is_gated = false;
  if (!dram_) return;
  queue_sample(contender, arena_.place(random_));
  contender.rough_time_s = sampler_->collect_samples().front().seconds;
}

/// Tracing lengthens kernels by up to a microsecond, so traced samples are never among the timed ones.
void Bench::trace(std::vector<Contender>& contenders) {
  std::vector<Contender*> remaining;
  for (Contender& contender : contenders) {
    if (contender.is_in()) remaining.push_back(&contender);
  }
  if (remaining.empty()) return;
  const auto addresses = arena_.place(random_);
  double all_s = 0;
  for (const Contender* contender : remaining) all_s += contender->rough_time_s;
  const bool samples_dram = dram_ && remaining.size() <= Backend::max_queued_samples &&
                            all_s >= DramProbe::shortest_s * static_cast<double>(remaining.size());
  auto samples = take_samples(remaining.size(), [&](std::size_t turn) {
    if (turn % Backend::max_queued_samples == 0) {
      sampler_->begin_trace();
      // The tracer instruments a kernel when it first sees it, which may wait for the device.
      for (std::size_t i = turn; i < std::min(remaining.size(), turn + Backend::max_queued_samples); ++i) {
        remaining[i]->instance->fill(addresses);
        remaining[i]->instance->launch();
      }
      if (samples_dram) {
        sampler_->wait();
        // Filling the inputs takes its time too.
        dram_->start(4 * all_s);
      }
    }
    queue_sample(*remaining[turn], addresses, samples_dram ? Spacing::idle : Spacing::none);
    if (samples_dram && turn + 1 == remaining.size()) dram_->stop();
  });
  for (std::size_t i = 0; i < samples.size(); ++i) {
    remaining[i]->traced = std::move(samples[i]);
    if (facts_.traces_kernels) take_out_if_untimed(*remaining[i], sampler_ != backend_.get());
  }
}

void Bench::time(std::vector<Contender>& contenders) {
  const Stopwatch stopwatch;
  SampleSource source{[&](auto orders) { return run_passes(contenders, orders); },
                      [&] { return stopwatch.seconds(); }, Backend::max_queued_samples};
  RoundRules rules{settings_.margin, settings_.max_time_s};
  if (settings_.comparisons > 0) {
    rules.min_rounds = fewest_rounds_for(settings_.comparisons);
    rules.comparisons = settings_.comparisons;
    rules.is_race = settings_.is_race;
    // A placement costs two runs of the same code the same.
    if (time_between_moves(contenders) > 0 && has_changed_side(contenders, settings_.baseline)) {
      arena_.hold_places_for(std::numeric_limits<double>::infinity());
      source.move_buffers = [&](const auto& remaining) { move_buffers(contenders, remaining); };
    }
  }
  monitor_.take_disturbances();
  auto timings = measure_rounds(contenders.size(), questions_about(contenders, settings_.baseline), rules,
                                source, random_);

  const auto disturbances = monitor_.take_disturbances();
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    Contender& contender = contenders[i];
    if (!contender.is_in()) continue;
    if (timings[i].samples_s.empty()) {
      contender.take_out(Outcome::skipped, "the host was too busy to queue a sample in time");
      continue;
    }
    contender.finish(std::move(timings[i]), facts_);
    for (const std::string& disturbance : disturbances) contender.add_note(disturbance);
  }
}

void Bench::move_buffers(std::vector<Contender>& contenders, const std::set<std::size_t>& remaining) {
  arena_.forget_places();
  const auto addresses = arena_.place(random_);
  // Whoever is set up last may have a head start in the first sample.
  std::vector order(remaining.begin(), remaining.end());
  std::ranges::shuffle(order, random_);
  for (const std::size_t i : order) {
    contenders[i].moved_copy = &contenders[i].random_copy(random_);
    contenders[i].moved_copy->fill(addresses);
    observer_(std::nullopt);
  }
}

std::vector<std::vector<double>> Bench::run_passes(std::vector<Contender>& contenders,
                                                   std::span<const PassOrder> orders) {
  std::vector<std::vector<void*>> addresses;
  std::vector<std::pair<std::size_t, std::size_t>> turns;
  for (const PassOrder& order : orders) {
    for (const std::size_t contender : order) turns.emplace_back(contender, addresses.size());
    addresses.push_back(arena_.place(random_));
  }
  const auto samples = take_samples(turns.size(), [&](std::size_t turn) {
    queue_sample(contenders[turns[turn].first], addresses[turns[turn].second]);
  });
  monitor_.observe();

  std::vector<std::vector<double>> times;
  std::span rest(samples);
  for (const PassOrder& order : orders) {
    const auto pass = rest.first(order.size());
    rest = rest.subspan(order.size());
    auto& pass_times = times.emplace_back();
    if (std::ranges::any_of(pass, &Sample::is_spoiled)) continue;
    for (const Sample& sample : pass) pass_times.push_back(sample.seconds);
  }
  return times;
}

std::vector<Sample> Bench::take_samples(std::size_t turns,
                                        const std::function<void(std::size_t)>& queue_turn) {
  std::vector<Sample> samples;
  for (std::size_t turn = 1; turn <= turns; ++turn) {
    queue_turn(turn - 1);
    if (turn % Backend::max_queued_samples != 0 && turn != turns) continue;
    std::ranges::move(sampler_->collect_samples(), std::back_inserter(samples));
    observer_(std::nullopt);
  }
  return samples;
}

void Bench::queue_sample(Contender& contender, std::span<void* const> addresses, Spacing spacing) {
  Instance& instance =
      contender.moved_copy != nullptr ? *contender.moved_copy : contender.random_copy(random_);
  instance.fill(addresses);
  if (settings_.hot) {
    // The buffers have just moved, so a launch must bring output and temporary storage into the cache.
    instance.launch();
    instance.fill(addresses);
  }
  const auto rest = [&] {
    if (spacing == Spacing::none) return;
    sampler_->wait();
    std::this_thread::sleep_for(std::chrono::microseconds(30));
  };
  const auto prepare_cache = [&] {
    // Or small inputs would report more than the DRAM peak.
    if (!settings_.hot) sampler_->flush_cache();
    rest();
  };
  instance.take_sample({prepare_cache, [&] { sampler_->begin_sample(contender.is_gated); },
                        [&] {
                          sampler_->end_sample();
                          rest();
                        }});
}

}  // namespace ks
