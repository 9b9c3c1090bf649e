// Prints how often a ranking of 32 builds names a winner among equals, and how well it finds the best of
// unequals.
#include <fmt/format.h>

#include "engine/base/table.h"
#include "engine/base/units.h"
#include "tests/support/race_simulation.h"

namespace {

using namespace ks;
using namespace ks::test;

constexpr std::size_t builds = 32;

/// How often the first is within 1% of the best, and the share of the full time. A few builds are near the
/// best, and the others slower by up to `spread`.
std::string rank_unequal(const Disturbance& disturbance, double spread, int runs) {
  double right = 0;
  double time_s = 0;
  for (int seed = 0; seed < runs; ++seed) {
    std::mt19937_64 random(seed);
    std::vector<double> factors(builds);
    for (double& factor : factors)
      factor = 1 + spread * std::pow(std::uniform_real_distribution()(random), 2);
    const SimulatedRanking run(factors, disturbance, seed);
    right += run.factor_of(run.ranking().builds.front().build) <= 1.01 * std::ranges::min(factors) ? 1 : 0;
    time_s += run.measuring_s();
  }
  return fmt::format("{} in {}", format_percent(right / runs),
                     format_percent(time_s / runs / (builds * SimulatedRanking::time_for_each_build_s)));
}

}  // namespace

int main(int argc, char** argv) {
  const int runs = argc > 1 ? std::stoi(argv[1]) : 200;
  Table table{{}, {{"Timings"}, {"Equal: winner named"}, {"Within 100%: right, in time"}, {"Within 5%"}}, {}};
  for (const Disturbance& disturbance : disturbances) {
    double named = 0;
    for (int seed = 0; seed < runs; ++seed)
      named += SimulatedRanking(std::vector(builds, 1.0), disturbance, seed).ranking().winner ? 1 : 0;
    table.rows.push_back({std::string(disturbance.name), format_percent(named / runs),
                          rank_unequal(disturbance, 1, runs), rank_unequal(disturbance, 0.05, runs)});
  }
  fmt::print("{}", to_text(table));
}
