// For the long version: KERNELSCOPE_KILLS=200 build/bin/cli_tests --gtest_filter='KilledRun.*'
#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <random>
#include <set>
#include <thread>

#include "engine/base/text.h"
#include "engine/store/store.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace ks::test {
namespace {

/// "measured copy T=I8 ..." for each such line.
std::set<std::string> results_reported_in(const std::string& messages) {
  std::set<std::string> results;
  for (const auto line : split(messages, '\n')) {
    if (line.starts_with("measured ")) results.emplace(line.substr(0, line.find(':')));
  }
  return results;
}

std::set<std::string> results_stored_in(const std::filesystem::path& path) {
  std::set<std::string> results;
  for (const Measurement& result : read_store(path).measurements) {
    if (result.time_s) results.insert("measured " + result.benchmark + " " + result.axes.label());
  }
  return results;
}

class KilledRun : public testing::Test {
 protected:
  /// Each seed has sizes of its own, so that no result can pass for that of another run.
  std::vector<std::string> sweep(int seed) const {
    std::vector<std::string> sizes;
    for (int i = 1; i <= 6; ++i) sizes.push_back(std::to_string(1000 * i + seed));
    return {program_path("kernelscope"),
            "run",
            "copy",
            "--backend",
            "host",
            "--max-time",
            "0.02",
            "-a",
            "T=I32",
            "-a",
            "Elements=" + join(sizes, ","),
            "-o",
            path};
  }

  std::chrono::microseconds time_of_whole_run() const {
    // The first run may have to compile.
    EXPECT_EQ(run_program(sweep(0)).status, 0);
    const auto start = std::chrono::steady_clock::now();
    EXPECT_EQ(run_program(sweep(0)).status, 0);
    return std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::steady_clock::now() - start);
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder / "run.kscope";
};

TEST_F(KilledRun, NoReportedResultIsLostAndTheFileIsIntact) {
  const char* asked = std::getenv("KERNELSCOPE_KILLS");
  const auto wanted = parse_integer(asked != nullptr ? asked : "").value_or(6);
  std::uniform_int_distribution<std::int64_t> moment(0, time_of_whole_run().count());
  std::mt19937 random(7);
  std::set<std::string> stored = results_stored_in(path);
  std::size_t checked = 0;
  int after_results = 0;
  for (int kills = 0, seed = 1; kills < wanted; ++seed) {
    Program run(sweep(seed));
    // Every third kill is sure to come among the results, however slow the start is.
    const bool waits = seed % 3 == 0 && run.wait_for_error_text("measured ");
    std::this_thread::sleep_for(std::chrono::microseconds(moment(random) / (waits ? 4 : 1)));
    run.send(SIGKILL);
    const ProgramResult result = run.wait();
    ASSERT_THAT(result.status, testing::AnyOf(0, 128 + SIGKILL)) << result;

    const auto earlier = std::exchange(stored, results_stored_in(path));
    const auto reported = results_reported_in(result.err);
    ASSERT_TRUE(std::ranges::includes(stored, reported)) << result;
    // The earlier results are whole: in the file, or beside it once the new run has replaced that.
    if (stored != earlier && !earlier.empty()) {
      ASSERT_EQ(results_stored_in(path.string() + ".bak"), earlier);
      ASSERT_TRUE(stored.empty() || !earlier.contains(*stored.begin()));
    }
    ASSERT_EQ(sqlite::Database::open_untrusted(path).text("PRAGMA integrity_check"), "ok");
    if (result.status == 0) continue;
    ++kills;
    checked += reported.size();
    after_results += static_cast<int>(!reported.empty());
  }
  std::cout << wanted << " kills, " << after_results << " of them after a result; " << checked
            << " reported results found\n";
  EXPECT_GT(checked, 0);
}

}  // namespace
}  // namespace ks::test
