#include "engine/runner/rounds.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "engine/base/statistics.h"

namespace ks {
namespace {

std::set<std::size_t> contenders_in(const std::vector<Question>& questions) {
  std::set<std::size_t> contenders;
  for (const Question& question : questions)
    contenders.insert({question.subject, question.baseline.value_or(question.subject)});
  return contenders;
}

/// Shuffled and then mirrored, so that steady drift within the pass costs every contender the same.
PassOrder random_order(const std::vector<Question>& questions, std::mt19937_64& random) {
  const std::set<std::size_t> contenders = contenders_in(questions);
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

/// A contender's time in a round is the median of its samples. A longer round takes the median of such times
/// for each two passes, for the reason given at passes_in_round().
void add_round(std::span<const PassOrder> orders, std::span<const std::vector<double>> times,
               std::vector<Timings>& timings) {
  std::map<std::size_t, std::vector<double>> medians_s;
  for (std::size_t first = 0; first < orders.size(); first += 2) {
    std::map<std::size_t, std::vector<double>> taken;
    for (std::size_t pass = first; pass < std::min(first + 2, orders.size()); ++pass) {
      for (std::size_t i = 0; i < times[pass].size(); ++i) taken[orders[pass][i]].push_back(times[pass][i]);
    }
    for (const auto& [contender, samples_s] : taken) {
      std::ranges::copy(samples_s, std::back_inserter(timings[contender].samples_s));
      medians_s[contender].push_back(median(samples_s));
    }
  }
  for (const auto& [contender, own_s] : medians_s) timings[contender].rounds_s.push_back(median(own_s));
}

/// Moves the buffers, and gives the passes that are worth making there: about as long as the move took.
std::size_t passes_after_move(const std::vector<Question>& questions, const SampleSource& source,
                              double pass_s) {
  constexpr double most_pairs = 16;
  const double started_s = source.elapsed_s();
  source.move_buffers(contenders_in(questions));
  const double move_s = source.elapsed_s() - started_s;
  return 2 * static_cast<std::size_t>(std::clamp(move_s / pass_s / 2, 1.0, most_pairs));
}

ChangeEstimate judge_contenders(const std::vector<Timings>& timings, std::size_t ref, std::size_t cmp,
                                const RoundRules& rules) {
  return judge_paired(timings[ref].rounds_s, timings[cmp].rounds_s, rules.margin, rules.comparisons);
}

bool is_answered(const Question& question, const std::vector<Timings>& timings, const RoundRules& rules) {
  const auto& rounds_s = timings[question.subject].rounds_s;
  if (rounds_s.empty()) return false;
  if (question.baseline)
    return judge_contenders(timings, *question.baseline, question.subject, rules).verdict != Verdict::unsure;
  // A lone time is known once its median is pinned to within the margin.
  return judge_paired(std::vector(rounds_s.size(), median(rounds_s)), rounds_s, rules.margin,
                      rules.comparisons)
             .verdict == Verdict::same;
}

/// Successive elimination among the contenders of one baseline, which stays to the end. Returns those that
/// stay for more rounds.
std::vector<Question> racers_left(std::vector<Question> racers, std::size_t baseline,
                                  const std::vector<Timings>& timings, const RoundRules& rules) {
  const std::size_t rounds = timings[baseline].rounds_s.size();
  if (rounds == 0) return racers;
  std::size_t leader = baseline;
  double best_change = 0;
  for (const Question& racer : racers) {
    const double change = judge_contenders(timings, baseline, racer.subject, rules).change;
    if (change >= best_change) continue;
    leader = racer.subject;
    best_change = change;
  }
  // Among a few builds, each one's verdict against the baseline is worth waiting for too.
  const auto awaits_verdict = [&](const Question& racer) {
    return rounds * rules.comparisons < 400 && !is_answered(racer, timings, rules);
  };
  const auto is_placed = [&](std::size_t contender) {
    const ChangeEstimate behind = judge_contenders(timings, leader, contender, rules);
    return behind.low > 0 || behind.verdict == Verdict::same;
  };
  std::erase_if(racers, [&](const Question& racer) {
    return judge_contenders(timings, leader, racer.subject, rules).low > 0 && !awaits_verdict(racer);
  });
  const auto is_done = [&](const Question& racer) {
    return is_placed(racer.subject) && !awaits_verdict(racer);
  };
  if (is_placed(baseline) && std::ranges::all_of(racers, is_done)) racers.clear();
  return racers;
}

void drop_answered(std::vector<Question>& questions, const std::vector<Timings>& timings,
                   const RoundRules& rules) {
  std::map<std::size_t, std::vector<Question>> races;
  for (const Question& question : std::exchange(questions, {})) {
    if (rules.is_race && question.baseline) {
      races[*question.baseline].push_back(question);
    } else if (!is_answered(question, timings, rules)) {
      questions.push_back(question);
    }
  }
  for (const auto& [baseline, racers] : races)
    std::ranges::move(racers_left(racers, baseline, timings, rules), std::back_inserter(questions));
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
  const std::size_t fewest = fewest_rounds_for(rules.comparisons);
  // Among many builds, the last few do not inherit the time of those that have left. One at the very margin
  // would use it all, and stay undecided.
  const auto all_questions = static_cast<double>(questions.size());
  double forfeited_s = 0;
  for (std::size_t done = 0; !questions.empty();) {
    const double started_s = source.elapsed_s();
    const double crowd =
        rules.comparisons > 1 ? (static_cast<double>(questions.size()) + 1) / (all_questions + 1) : 1;
    const double left_s = (rules.max_time_s - started_s - forfeited_s) * crowd;
    if (left_s <= 0 && done >= rules.min_rounds) break;
    const bool is_paired =
        std::ranges::any_of(questions, [](const Question& one) { return one.baseline.has_value(); });
    std::size_t passes = is_paired ? passes_in_round(done) : 1;
    std::size_t count = 1;
    if (source.move_buffers) {
      passes = passes_after_move(questions, source, pass_s);
    } else {
      const std::size_t useful = done < fewest ? fewest - done : std::max<std::size_t>(4, done / 8);
      const double affordable = std::min(longest_batch_s, left_s) / pass_s / static_cast<double>(passes);
      const std::size_t queueable = source.max_samples_per_call / (2 * contender_count * passes);
      count = static_cast<std::size_t>(std::clamp(
          affordable, 1.0, static_cast<double>(std::max<std::size_t>(1, std::min(useful, queueable)))));
    }

    const double moved_s = source.elapsed_s();
    std::vector<PassOrder> orders(count * passes);
    for (PassOrder& order : orders) order = random_order(questions, random);
    const auto times = source.run(orders);
    for (std::size_t i = 0; i < orders.size(); i += passes, ++done)
      add_round(std::span(orders).subspan(i, passes), std::span(times).subspan(i, passes), timings);
    const double ended_s = source.elapsed_s();
    pass_s = (ended_s - moved_s) / static_cast<double>(orders.size());
    forfeited_s += (ended_s - started_s) * (1 / crowd - 1);
    drop_answered(questions, timings, rules);
  }
  return timings;
}

}  // namespace ks
