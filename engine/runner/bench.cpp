#include "engine/runner/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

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

std::size_t buffer_slack(const std::string& backend) {
  if (is_under_checker()) return 0;
  return backend == "host" ? 1U << 20U : 32U << 20U;
}

}  // namespace

Bench::Bench(std::unique_ptr<Backend> backend, protocol::Open settings, Observer observer)
    : backend_(std::move(backend)),
      settings_(std::move(settings)),
      observer_(std::move(observer)),
      facts_(backend_->facts()),
      monitor_(settings_.backend == "cuda" ? facts_.pci_bus_id : ""),
      arena_(*backend_, buffer_slack(settings_.backend)),
      random_(settings_.seed) {}

protocol::Opened Bench::describe_device() {
  const auto known = [](double value) { return value > 0 ? std::optional(value) : std::nullopt; };
  protocol::Opened opened{{facts_.device_name, known(facts_.peak_bytes_per_s), measure_copy_ceiling(),
                           known(facts_.peak_flops_per_s)}};
  for (const auto& [name, value] : facts_.provenance) opened.facts.push_back({name, value});
  monitor_.observe();
  for (Fact& fact : monitor_.facts()) opened.facts.push_back(std::move(fact));
  return opened;
}

std::optional<double> Bench::measure_copy_ceiling() {
  const std::uint64_t bytes =
      std::min<std::uint64_t>(settings_.backend == "host" ? 64U << 20U : 1U << 30U, arena_.capacity() / 4);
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

protocol::Measured Bench::measure(const std::string& benchmark,
                                  const std::vector<protocol::Candidate>& candidates,
                                  const std::vector<BuiltVariant>& builds) {
  const Stopwatch whole;
  std::vector<Contender> contenders(candidates.size());
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    contenders[i].result = {benchmark,          facts_.device_name, settings_.backend, candidates[i].side,
                            candidates[i].axes, builds[i].outcome,  builds[i].message};
    contenders[i].result.code_digest = builds[i].code_digest;
  }

  std::vector<Fact> facts;
  for_each_remaining(contenders, [&](Contender& contender) {
    const BuiltVariant& build = builds[&contender - contenders.data()];
    const Side side = contender.result.side;
    const ks_module& module = loader_.load(build.module, side);
    if (*module.library != '\0') {
      facts.push_back(
          {side == Side::none ? "Library" : fmt::format("Library of {}", to_string(side)), module.library});
    }
    contender.instance = std::make_unique<Instance>(module, build.index_in_module, contender.result.axes,
                                                    backend_->stream(), settings_.seed);
    contender.instance->require_created();
  });
  reserve_buffers(contenders);

  const Stopwatch checking;
  for_each_remaining(contenders, [&](Contender& contender) { check(contender); });
  const double check_s = checking.seconds();

  for_each_remaining(contenders, [&](Contender& contender) { find_out_if_gateable(contender); });
  const Stopwatch tracing;
  trace(contenders);
  const double trace_s = tracing.seconds();
  take_out_converted_offset_types(contenders);
  if (settings_.only_changed) take_out_unchanged_pairs(contenders);
  time(contenders);

  protocol::Measured measured{collect_results(contenders), check_s, trace_s,
                              whole.seconds() - check_s - trace_s};
  measured.results.provenance = std::move(facts);
  return measured;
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
      backend_->collect_samples();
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
      const ks_description description = contender.instance->description();
      const std::span own(description.buffer_bytes, description.buffer_count);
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
void Bench::check(Contender& contender) {
  const auto addresses = arena_.place(random_);
  arena_.poison(addresses);
  contender.instance->fill(addresses);
  contender.instance->launch();
  backend_->wait();
  contender.instance->check();
  if (contender.instance->description().has_check != 0) contender.result.verified = true;
}

void Bench::find_out_if_gateable(Contender& contender) {
  // A busy host can outlast the gate's patience too, but hardly three times running.
  contender.is_gated = contender.instance->description().synchronizes == 0 && !is_under_checker();
  for (int attempt = 0; contender.is_gated && attempt < 3; ++attempt) {
    queue_sample(contender, arena_.place(random_));
    if (!backend_->collect_samples().front().is_spoiled) return;
  }
  contender.is_gated = false;
}

/// Tracing lengthens kernels by up to a microsecond, so traced samples are never among the timed ones.
void Bench::trace(std::vector<Contender>& contenders) {
  if (std::ranges::none_of(contenders, &Contender::is_in)) return;
  const auto addresses = arena_.place(random_);
  backend_->begin_trace();
  for (Contender& contender : contenders) {
    if (!contender.is_in()) continue;
    // The tracer instruments a kernel when it first sees it, which may wait for the device.
    contender.instance->fill(addresses);
    contender.instance->launch();
    queue_sample(contender, addresses);
  }
  auto samples = backend_->collect_samples();
  auto next = samples.begin();
  for (Contender& contender : contenders) {
    if (contender.is_in()) contender.traced = std::move(*next++);
  }
}

void Bench::time(std::vector<Contender>& contenders) {
  const Stopwatch stopwatch;
  const SampleSource source{[&](auto orders) { return run_passes(contenders, orders); },
                            [&] { return stopwatch.seconds(); }, Backend::max_queued_samples};
  RoundRules rules{settings_.margin, settings_.max_time_s};
  if (settings_.sides.size() > 1) rules.min_rounds = fewest_deciding_rounds;
  monitor_.take_disturbances();
  auto timings = measure_rounds(contenders.size(), questions_about(contenders), rules, source, random_);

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

std::vector<std::vector<double>> Bench::run_passes(std::vector<Contender>& contenders,
                                                   std::span<const PassOrder> orders) {
  for (const PassOrder& order : orders) {
    const auto addresses = arena_.place(random_);
    for (const std::size_t contender : order) queue_sample(contenders[contender], addresses);
  }
  const auto samples = backend_->collect_samples();
  observer_(std::nullopt);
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

void Bench::queue_sample(Contender& contender, std::span<void* const> addresses) {
  contender.instance->fill(addresses);
  if (settings_.hot) {
    // The buffers have just moved, so a launch must bring output and temporary storage into the cache.
    contender.instance->launch();
    contender.instance->fill(addresses);
  } else {
    // Or small inputs would report more than the DRAM peak.
    backend_->flush_cache();
  }
  backend_->begin_sample(contender.is_gated);
  contender.instance->launch();
  backend_->end_sample();
}

}  // namespace ks
