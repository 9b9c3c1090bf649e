#include "engine/jobs/programs/alternation.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/jobs/programs/ready_program.h"
#include "engine/jobs/sweep/opening_batch.h"
#include "engine/plan/plan.h"

namespace ks {
namespace {

class Alternation {
 public:
  Alternation(const RunRequest& request, const Continuation& continuation, Outbox& outbox,
              const std::stop_token& stop)
      : request_(request),
        continuation_(continuation),
        outbox_(outbox),
        stop_(stop),
        link_(request.via.empty() ? "" : request.via.front(), request.timeout_s),
        random_(request.seed) {
    for (const BuildSpec& spec : request.builds) {
      const auto sealed = std::ranges::find(continuation.sealed, spec.label, &Build::label);
      programs_.emplace_back(spec, sealed != continuation.sealed.end() ? *sealed : Build{spec.label}, request,
                             link_, stop);
    }
  }

  void run() {
    // Until the programs have said what rows they have, each is known to owe one at least.
    if (continuation_.sealed.empty()) publish(opening_batch(request_), programs_.size());
    try {
      survey();
      const Stopwatch clock;
      for (std::size_t round = 1; !open_.empty(); ++round) {
        report_progress(fmt::format("Round {}: {} undecided", round, count_of(open_.size(), "row")));
        run_round(round);
        const bool is_time_up = clock.seconds() > time_limit_s();
        if (round >= fewest_deciding_rounds)
          close_rows([&](const RowKey& key) { return is_time_up || is_decided(key); });
      }
    } catch (const ProgramFault& fault) {
      blame(fmt::format("{} {}", programs_[running_].build().name, fault.what()));
    }
  }

 private:
  /// This first run also warms the machine up, so its times are dropped.
  void survey() {
    Dataset batch;
    std::set<RowKey> listed;
    for (running_ = 0; running_ < programs_.size(); ++running_) {
      ReadyProgram& program = programs_[running_];
      report_progress("Running " + program.build().name);
      const Dataset& data = program.survey(stop_);
      batch.append({.devices = data.devices,
                    .warnings = continuation_.skipped.empty() && !is_refining() ? data.warnings
                                                                                : std::vector<Warning>()});
      for (const RowKey& key : program.keys()) {
        if (!continuation_.wants(result_key(program, key))) continue;
        ++total_;
        if (listed.insert(key).second) order_.push_back(key);
      }
    }
    open_ = std::move(listed);
    if (open_.empty()) outbox_.notice("Nothing is left to measure.");
    publish(std::move(batch), total_);
  }

  void run_round(std::size_t round) {
    std::vector<std::size_t> order(programs_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random_);
    std::map<std::pair<RowKey, std::size_t>, std::vector<double>> taken;
    for (std::size_t pass = 0; pass < passes_in_round(round - 1); ++pass) {
      for (const std::size_t i : order) {
        if (std::ranges::none_of(open_, [&](const RowKey& key) { return programs_[i].find(key) != nullptr; }))
          continue;
        running_ = i;
        for (const auto& [key, time_s] : programs_[i].time_rows(open_, stop_)) {
          if (open_.contains(key)) taken[{key, i}].push_back(time_s);
        }
      }
      std::ranges::reverse(order);
    }
    for (const auto& [row, times_s] : taken) rounds_s_[row].push_back(median(times_s));
  }

  bool is_decided(const RowKey& key) {
    for (std::size_t i = 1; i < programs_.size(); ++i) {
      const auto& ref_s = rounds_s_[{key, 0}];
      const auto& cmp_s = rounds_s_[{key, i}];
      if (!ref_s.empty() && !cmp_s.empty() &&
          judge_paired(ref_s, cmp_s, request_.margin).verdict == Verdict::unsure)
        return false;
    }
    return true;
  }

  template <class Test>
  void close_rows(Test is_done, const std::string& fault = {}) {
    Dataset batch;
    for (const RowKey& key : order_) {
      if (!open_.contains(key) || !is_done(key)) continue;
      open_.erase(key);
      for (std::size_t i = 0; i < programs_.size(); ++i) {
        if (programs_[i].find(key) == nullptr) continue;
        const auto earlier = continuation_.replaced.find(result_key(programs_[i], key));
        if (earlier != continuation_.replaced.end())
          batch.replacements[batch.measurements.size()] = earlier->second;
        batch.measurements.push_back(result_of(key, i, i == running_ ? fault : ""));
      }
    }
    done_ += batch.measurements.size();
    if (!batch.measurements.empty()) publish(std::move(batch), total_ - std::min(done_, total_));
  }

  Measurement result_of(const RowKey& key, std::size_t program, const std::string& fault) {
    const Measurement& first = *programs_[program].find(key);
    const auto& times_s = rounds_s_[{key, program}];
    Measurement result{.benchmark = first.benchmark,
                       .device = first.device,
                       .build = programs_[program].build().label,
                       .axes = first.axes};
    if (!fault.empty() || times_s.empty()) {
      result.outcome = fault.empty() ? Outcome::skipped : Outcome::crashed;
      result.note = fault.empty() ? "another program failed first" : fault;
      return result;
    }
    result.time_s = median(times_s);
    result.noise = relative_deviation(times_s);
    result.sample_count = std::ssize(times_s);
    result.samples_s = result.rounds_s = times_s;
    result.metrics = first.metrics;
    result.metrics.transform([&](double rate) { return rate * first.time_s.value_or(0) / median(times_s); });
    return result;
  }

  void blame(const std::string& fault) {
    if (is_refining()) throw Error(ErrorKind::failed, fault + "; the earlier results stay");
    const bool has_open_row = std::ranges::any_of(
        open_, [&](const RowKey& key) { return programs_[running_].find(key) != nullptr; });
    if (has_open_row) {
      close_rows([](const RowKey&) { return true; }, fault);
      return;
    }
    // It failed before it named a row. The run stays unfinished, so that it can be resumed.
    throw Error(ErrorKind::failed, fault);
  }

  /// Rows share the time, since one run of a program serves them all.
  double time_limit_s() const {
    constexpr double least_s = 30;
    const double each_s = runner_settings(request_, {}).max_time_s * continuation_.time_factor();
    const double all_s = each_s * static_cast<double>(order_.size());
    return request_.max_time_s ? all_s : std::max(all_s, least_s * continuation_.time_factor());
  }

  void publish(Dataset batch, std::size_t pending) {
    for (const ReadyProgram& program : programs_) batch.builds.push_back(program.build());
    if (!is_refining()) batch.pending = pending;
    outbox_.publish(std::move(batch));
  }

  void report_progress(std::string activity) {
    outbox_.set_progress({done_, total_, {}, std::move(activity)});
  }
  bool is_refining() const { return !continuation_.replaced.empty(); }

  static std::string result_key(const ReadyProgram& program, const RowKey& key) {
    const Measurement& row = *program.find(key);
    return configuration_key(row.benchmark, program.build().label, row.axes);
  }

  const RunRequest& request_;
  const Continuation& continuation_;
  Outbox& outbox_;
  const std::stop_token& stop_;
  RunnerLink link_;
  std::mt19937_64 random_;
  std::vector<ReadyProgram> programs_;
  std::size_t running_ = 0;

  std::vector<RowKey> order_;
  std::set<RowKey> open_;
  /// By row and program.
  std::map<std::pair<RowKey, std::size_t>, std::vector<double>> rounds_s_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
};

}  // namespace

void alternate_programs(const RunRequest& request, const Continuation& continuation, Outbox& outbox,
                        const std::stop_token& stop) {
  try {
    Alternation(request, continuation, outbox, stop).run();
  } catch (const LinkLost& lost) {
    if (!stop.stop_requested())
      throw Error(ErrorKind::unavailable, fmt::format("the runner {}", lost.what()));
  }
}

}  // namespace ks
