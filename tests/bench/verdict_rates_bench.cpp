// Prints the error rates and the power of both verdict rules, from far more runs than the tests can afford.
#include <fmt/format.h>

#include "engine/base/table.h"
#include "engine/base/units.h"
#include "tests/support/verdict_simulation.h"

namespace ks::test {
namespace {

Cell share_cell(double share) {
  return {share, format_percent(share, 2)};
}

Table paired_rate_table() {
  constexpr int runs = 4000;
  constexpr std::size_t most_rounds = 200;
  Table table{{},
              {{"Timings"},
               {"No change: called changed"},
               {"No change: unsure"},
               {"+1%: interval ever missed"},
               {"+2%: called slower"},
               {"+2%: median rounds"}},
              {}};
  for (const Disturbance& disturbance : disturbances) {
    const auto none = simulate_paired(disturbance, 0, runs, most_rounds);
    const auto at_margin = simulate_paired(disturbance, 0.01, runs, most_rounds);
    const auto real = simulate_paired(disturbance, 0.02, runs, most_rounds);
    table.rows.push_back({std::string(disturbance.name),
                          share_cell(none.share(Verdict::slower) + none.share(Verdict::faster)),
                          share_cell(none.share(Verdict::unsure)),
                          share_cell(at_margin.ever_missed),
                          share_cell(real.share(Verdict::slower)),
                          {real.median_rounds, fmt::format("{}", real.median_rounds)}});
  }
  return table;
}

Table separate_rate_table() {
  constexpr int tables = 1000;
  Table table{{},
              {{"Timings"},
               {"File holds"},
               {"No change: false"},
               {"All at +1%: false"},
               {"A fifth at +5%: false"},
               {"A fifth at +5%: found"}},
              {}};
  const auto add = [&](const std::string& name, const Disturbance& disturbance, double drift,
                       bool keeps_samples) {
    const auto rates = [&](double small, double large) {
      return simulate_separate(disturbance, {small, large, drift, keeps_samples}, tables);
    };
    const auto mixed = rates(0.01, 0.05);
    table.rows.push_back({name, keeps_samples ? "samples" : "mean, noise",
                          share_cell(rates(0, 0).false_discoveries),
                          share_cell(rates(0.01, 0.01).false_discoveries),
                          share_cell(mixed.false_discoveries), share_cell(mixed.power)});
  };
  for (const Disturbance& disturbance : disturbances) {
    for (const bool keeps_samples : {false, true})
      add(std::string(disturbance.name), disturbance, SeparateRuns().run_drift, keeps_samples);
  }
  for (const double drift : {drift_allowance, 0.005, 0.01}) {
    add("runs drift by " + format_percent(drift, 2), disturbances.front(), drift, false);
  }
  return table;
}

}  // namespace
}  // namespace ks::test

int main() {
  fmt::print("Interleaved rounds\n\n{}\n", ks::to_markdown(ks::test::paired_rate_table()));
  fmt::print("Separate runs\n\n{}", ks::to_markdown(ks::test::separate_rate_table()));
}
