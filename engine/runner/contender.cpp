#include "engine/runner/contender.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "engine/base/statistics.h"

namespace ks {
namespace {

/// Enough to draw a distribution. The count, the median and the noise come from all samples.
std::vector<double> thinned(std::vector<double> samples) {
  constexpr std::size_t most = 200;
  if (samples.size() <= most) return samples;
  std::vector<double> kept(most);
  for (std::size_t i = 0; i < most; ++i) kept[i] = samples[i * samples.size() / most];
  return kept;
}

/// No timer resolves less than a nanosecond, and round values keep files small.
void round_to_nanoseconds(std::vector<double>& times_s) {
  for (double& time_s : times_s) time_s = std::round(time_s * 1e9) / 1e9;
}

std::vector<std::string_view> kernel_names(const Contender& contender) {
  std::vector<std::string_view> names;
  if (!contender.is_in() || !contender.traced) return names;
  for (const TraceRecord& record : contender.traced->records) {
    if (record.kind == TraceRecord::Kind::kernel && !record.name.empty()) names.emplace_back(record.name);
  }
  return names;
}

/// Without a tracer, a GPU's record is the launch as a whole. A CPU launches nothing.
bool has_known_launches(const Contender& contender) {
  const auto is_known = [](const TraceRecord& record) {
    return record.kind != TraceRecord::Kind::kernel || record.grid[0] > 0;
  };
  if (contender.result.backend == BackendKind::host) return true;
  return contender.traced && !contender.traced->records.empty() &&
         std::ranges::all_of(contender.traced->records, is_known);
}

/// The host's code counts too, since it gives the kernels their arguments. Names are left out, since they
/// hold the library's version.
bool runs_the_same(const Contender& a, const Contender& b) {
  const auto shape = [](const TraceRecord& record) {
    return std::tie(record.kind, record.grid, record.block, record.registers, record.shared_bytes,
                    record.bytes);
  };
  const auto is_telling = [](const Contender& one) {
    return !one.result.code_digest.empty() && one.result.stand_in.empty() && has_known_launches(one);
  };
  return is_telling(a) && is_telling(b) && a.result.code_digest == b.result.code_digest &&
         a.host_digest == b.host_digest && a.traced && b.traced &&
         std::ranges::equal(a.traced->records, b.traced->records, {}, shape, shape);
}

}  // namespace

Instance& Contender::random_copy(std::mt19937_64& random) const {
  const std::size_t copy = random() % (copies.size() + 1);
  return copy == 0 ? *instance : *copies[copy - 1];
}

void Contender::take_out(Outcome outcome, std::string reason) {
  result.outcome = outcome;
  result.note = std::move(reason);
  result.verified = outcome == Outcome::wrong ? std::optional(false) : std::nullopt;
}

void Contender::add_note(std::string_view note) {
  if (!note.empty() && !result.note.empty()) result.note += "; ";
  result.note += note;
}

void Contender::finish(Timings timings, const BackendFacts& device) {
  round_to_nanoseconds(timings.samples_s);
  round_to_nanoseconds(timings.rounds_s);
  const double time_s = median(timings.samples_s);
  result.time_s = time_s;
  result.noise = relative_deviation(timings.samples_s);
  result.sample_count = static_cast<std::int64_t>(timings.samples_s.size());
  result.samples_s = thinned(std::move(timings.samples_s));
  result.rounds_s = std::move(timings.rounds_s);

  const InstanceFacts work = instance->facts();
  const auto rate = [&](double amount) {
    return amount > 0 && time_s > 0 ? std::optional(amount / time_s) : std::nullopt;
  };
  result.metrics.set(item_rate_metric, rate(work.items));
  result.metrics.set(bandwidth_metric, rate(work.bytes));
  result.metrics.set(flop_rate_metric, rate(work.flops));
  if (result[bandwidth_metric] && device.peak_bytes_per_s > 0) {
    result.metrics.set(utilization_metric, *result[bandwidth_metric] / device.peak_bytes_per_s);
  }
  add_note(work.note);
  if (!is_gated) add_note("waits for the device inside, so the time includes launch overhead");
}

void take_out_if_untimed(Contender& contender, bool must_launch) {
  if (!contender.traced) return;
  const Sample& sample = *contender.traced;
  const InstanceFacts work = contender.instance->facts();
  // Generous, since the tracer's clock is not the events'.
  const auto latest_ns = sample.begin_ns + std::llround((2 * sample.seconds + 50e-6) * 1e9);
  const bool overruns = std::ranges::any_of(
      sample.records, [&](const TraceRecord& record) { return record.end_ns > latest_ns; });
  const bool has_work = must_launch || work.items > 0 || work.bytes > 0 || work.flops > 0;
  if (!overruns && !(sample.records.empty() && has_work && contender.is_gated)) return;
  contender.take_out(Outcome::crashed,
                     "its work is not on the timed stream. Make that stream wait for any other, or use "
                     "--backend host for CPU code");
}

void take_out_converted_offset_types(std::vector<Contender>& contenders) {
  constexpr std::string_view axis = "OffsetT";
  for (auto later = contenders.begin(); later != contenders.end(); ++later) {
    const auto names = kernel_names(*later);
    const auto twin = std::find_if(contenders.begin(), later, [&](const Contender& earlier) {
      return !names.empty() && earlier.result.build == later->result.build &&
             earlier.result.axes.find(axis) != later->result.axes.find(axis) &&
             kernel_names(earlier) == names;
    });
    if (twin == later) continue;
    later->take_out(Outcome::converted, fmt::format("runs the very same kernels as {}={}", axis,
                                                    twin->result.axes.find(axis).value_or("")));
  }
}

void take_out_unchanged(std::vector<Contender>& contenders, const BuildLabel& baseline) {
  std::map<std::size_t, bool> is_unchanged;
  for (const auto& [subject, against] : questions_about(contenders, baseline)) {
    if (!against) continue;
    is_unchanged[subject] = runs_the_same(contenders[subject], contenders[*against]);
    is_unchanged.try_emplace(*against, true).first->second &= is_unchanged[subject];
  }
  for (const auto& [i, unchanged] : is_unchanged) {
    if (!unchanged) continue;
    contenders[i].take_out(Outcome::skipped, "both sides have identical device code and launches");
    contenders[i].result.is_unchanged = true;
  }
}

bool has_changed_side(const std::vector<Contender>& contenders, const BuildLabel& baseline) {
  return std::ranges::any_of(questions_about(contenders, baseline), [&](const Question& question) {
    return question.baseline && !runs_the_same(contenders[question.subject], contenders[*question.baseline]);
  });
}

std::vector<Question> questions_about(const std::vector<Contender>& contenders,
                                      const BuildLabel& baseline_build) {
  std::vector<Question> questions;
  std::vector<bool> is_asked_about(contenders.size());
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    const Measurement& subject = contenders[i].result;
    if (!contenders[i].is_in()) continue;
    const auto is_baseline = [&](const Contender& other) {
      return other.is_in() && other.result.build == baseline_build &&
             (baseline_build.empty() || other.result.axes == subject.axes);
    };
    const auto baseline =
        static_cast<std::size_t>(std::ranges::find_if(contenders, is_baseline) - contenders.begin());
    if (baseline == i || baseline == contenders.size()) continue;
    questions.push_back({i, baseline});
    is_asked_about[i] = true;
    is_asked_about[baseline] = true;
  }
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    if (contenders[i].is_in() && !is_asked_about[i]) questions.push_back({i, std::nullopt});
  }
  return questions;
}

}  // namespace ks
