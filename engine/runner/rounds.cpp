#include "engine/runner/rounds.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "engine/base/statistics.h"

namespace ks {
namespace {

/// Shuffled and then mirrored, so that steady drift within the pass costs every contender the same.
PassOrder random_order(const std::vector<Question>& questions, std::mt19937_64& random) {
  std::set<std::size_t> contenders;
  for (const Question& question : questions)
    contenders.insert({question.subject, question.baseline.value_or(question.subject)});
  PassOrder order(contenders.begin(), contenders.end());
  if (order.size() == 1) return order;
  std::ranges::shuffle(order, random);
  const PassOrder mirrored(order.rbegin(), order.rend());
  order.insert(order.end(), mirrored.begin(), mirrored.end());
  return order;
}

/// Clocks and caches make early passes slow, so times have settled once a pass is no faster than the one
/// before. Returns how long a pass takes, set-up included.
double warm_up(const std::vector<Question>& questions, const RoundRules& rules, const SampleSource& source,
               std::mt19937_64& random) {
  double previous_s = std::numeric_limits<double>::infinity();
  for (;;) {
    const double started_s = source.elapsed_s();
    const PassOrder order = random_order(questions, random);
    const auto times = source.run({&order, 1}).front();
    const double mean_s =
        std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(order.size());
    const bool is_settled = !times.empty() && mean_s * (1 + Margin().fraction_at(mean_s)) >= previous_s;
    if (is_settled || source.elapsed_s() > rules.max_time_s / 4) return source.elapsed_s() - started_s;
    if (!times.empty()) previous_s = mean_s;
  }
}

/// A contender's time in a round is the median of its samples in the round's passes.
void add_round(std::span<const PassOrder> orders, std::span<const std::vector<double>> times,
               std::vector<Timings>& timings) {
  std::map<std::size_t, std::vector<double>> taken;
  for (std::size_t pass = 0; pass < orders.size(); ++pass) {
    for (std::size_t i = 0; i < times[pass].size(); ++i) taken[orders[pass][i]].push_back(times[pass][i]);
  }
  for (const auto& [contender, samples_s] : taken) {
    Timings& own = timings[contender];
    own.samples_s.insert(own.samples_s.end(), samples_s.begin(), samples_s.end());
    own.rounds_s.push_back(median(samples_s));
  }
}

bool is_answered(const Question& question, const std::vector<Timings>& timings, const Margin& margin) {
  const auto& rounds_s = timings[question.subject].rounds_s;
  if (rounds_s.empty()) return false;
  if (question.baseline) {
    return judge_paired(timings[*question.baseline].rounds_s, rounds_s, margin).verdict != Verdict::unsure;
  }
  // A lone time is known once its median is pinned to within the margin.
  return judge_paired(std::vector(rounds_s.size(), median(rounds_s)), rounds_s, margin).verdict ==
         Verdict::same;
}

}  // namespace

std::vector<Timings> measure_rounds(std::size_t contender_count, std::vector<Question> questions,
                                    const RoundRules& rules, const SampleSource& source,
                                    std::mt19937_64& random) {
  std::vector<Timings> timings(contender_count);
  if (questions.empty()) return timings;
  double pass_s = warm_up(questions, rules, source, random);

  // Waiting for the device after every round would leave it idle half the time, so rounds go in batches,
  // which grow with the rounds so far and stay short enough for Stop and the time cap to act.
  constexpr double longest_batch_s = 0.1;
  for (std::size_t done = 0; !questions.empty();) {
    const double started_s = source.elapsed_s();
    if (started_s >= rules.max_time_s && done >= rules.min_rounds) break;
    const std::size_t useful =
        done < fewest_deciding_rounds ? fewest_deciding_rounds - done : std::max<std::size_t>(4, done / 8);
    const bool is_paired =
        std::ranges::any_of(questions, [](const Question& one) { return one.baseline.has_value(); });
    const std::size_t passes = is_paired ? passes_in_round(done) : 1;
    const double affordable =
        std::min(longest_batch_s, rules.max_time_s - started_s) / pass_s / static_cast<double>(passes);
    const std::size_t queueable = source.max_samples_per_call / (2 * contender_count * passes);
    const auto count = std::clamp(affordable, 1.0,
                                  static_cast<double>(std::max<std::size_t>(1, std::min(useful, queueable))));

    std::vector<PassOrder> orders(static_cast<std::size_t>(count) * passes);
    for (PassOrder& order : orders) order = random_order(questions, random);
    const auto times = source.run(orders);
    for (std::size_t i = 0; i < orders.size(); i += passes, ++done)
      add_round(std::span(orders).subspan(i, passes), std::span(times).subspan(i, passes), timings);
    pass_s = (source.elapsed_s() - started_s) / static_cast<double>(orders.size());
    std::erase_if(questions,
                  [&](const Question& question) { return is_answered(question, timings, rules.margin); });
  }
  return timings;
}

}  // namespace ks
