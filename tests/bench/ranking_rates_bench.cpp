// Prints how often a ranking of 32 builds names a winner among equals, and how well it finds the best of
// unequals.
#include <fmt/format.h>

#include "engine/base/table.h"
#include "engine/base/units.h"
#include "tests/support/race_simulation.h"

int main(int argc, char** argv) {
  using namespace ks;
  using namespace ks::test;
  constexpr std::size_t builds = 32;
  const int runs = argc > 1 ? std::stoi(argv[1]) : 200;
  Table table{{},
              {{"Timings"},
               {"Equal: winner named"},
               {"Unequal: first within 1% of the best"},
               {"Unequal: share of the full time"}},
              {}};
  for (const Disturbance& disturbance : disturbances) {
    double named = 0;
    double right = 0;
    double time_s = 0;
    for (int seed = 0; seed < runs; ++seed) {
      named += SimulatedRanking(std::vector(builds, 1.0), disturbance, seed).ranking().winner ? 1 : 0;
      // As tunings are: a few near the best, and the others up to twice as slow.
      std::mt19937_64 random(seed);
      std::vector<double> factors(builds);
      for (double& factor : factors) factor = 1 + std::pow(std::uniform_real_distribution()(random), 2);
      const SimulatedRanking unequal(factors, disturbance, seed);
      right += unequal.factor_of(unequal.ranking().builds.front().build) <= 1.01 * std::ranges::min(factors)
                   ? 1
                   : 0;
      time_s += unequal.measuring_s();
    }
    table.rows.push_back(
        {std::string(disturbance.name), format_percent(named / runs), format_percent(right / runs),
         format_percent(time_s / runs / (builds * SimulatedRanking::time_for_each_build_s))});
  }
  fmt::print("{}", to_text(table));
}
