// Other tools' files that lack a result pass no gate.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.h"

namespace ks::test {
namespace {

std::string gbench_run(const std::string& name, const std::string& fields) {
  return R"({"name": ")" + name + R"(", "run_name": ")" + name +
         R"(", "run_type": "iteration", "iterations": 10, "time_unit": "us", )" + fields + "}";
}

ProgramResult compare_gbench(const std::string& ref_runs, const std::string& cmp_runs,
                             const std::string& option = "--fail-on=slower") {
  const TemporaryFolder folder;
  write_file(folder / "ref.json", R"({"context": {"num_cpus": 1}, "benchmarks": [)" + ref_runs + "]}");
  write_file(folder / "cmp.json", R"({"context": {"num_cpus": 1}, "benchmarks": [)" + cmp_runs + "]}");
  return run_kernelscope({"compare", folder / "ref.json", folder / "cmp.json", option});
}

}  // namespace

TEST(MissingResults, AnErrorASkipOrATimeThatIsNoNumberOnOneSideTripsTheGate) {
  const std::string first = gbench_run("BM_a", R"("real_time": 100)") + ",";
  const std::string whole = first + gbench_run("BM_b", R"("real_time": 100)");
  const std::string skipping = first + gbench_run("BM_b", R"("skipped": true, "skip_message": "no memory")");
  EXPECT_EQ(compare_gbench(whole, whole).status, 0);
  EXPECT_EQ(compare_gbench(skipping, skipping).status, 0);
  for (const std::string& lacking :
       {skipping, first + gbench_run("BM_b", R"("error_occurred": true, "error_message": "illegal access")"),
        first + gbench_run("BM_b", R"("real_time": NaN)"), first + R"({"name": "BM_b", "real_ti)"}) {
    const ProgramResult result = compare_gbench(whole, lacking);
    EXPECT_EQ(result.status, 1) << lacking << result;
    EXPECT_THAT(result.err, testing::HasSubstr("results are missing (")) << lacking;
    EXPECT_THAT(result.out, testing::Not(testing::HasSubstr("No change found"))) << lacking;
  }
}

TEST(MissingResults, ATableRowWhoseTimeIsNoNumberTripsTheGate) {
  const std::string table =
      "| N | Ref Time | Ref Noise | Cmp Time | Cmp Noise |\n|---|---|---|---|---|\n"
      "| 1 | 100 us | 0.1% | 100 us | 0.1% |\n";
  const auto status_of = [](const std::string& text) {
    return run_kernelscope({"compare", "-", "--fail-on", "slower"}, {.input = text}).status;
  };
  EXPECT_EQ(status_of(table), 0);
  EXPECT_EQ(status_of(table + "| 2 | 100 us | 0.1% | nan us | 0.1% |\n"), 1);
}

TEST(MissingResults, RepetitionsGetOneVerdictWithOrWithoutAnAxisInTheirName) {
  const auto row_for = [](const std::string& name) {
    const auto repetitions = [&](double factor) {
      std::string runs;
      int index = 0;
      for (const double time_us : {100, 140, 80, 120, 90}) {
        runs += (index > 0 ? "," : "") +
                gbench_run(name, R"("repetitions": 5, "repetition_index": )" + std::to_string(index) +
                                     R"(, "real_time": )" + std::to_string(time_us * factor));
        ++index;
      }
      return runs;
    };
    return nlohmann::json::parse(compare_gbench(repetitions(1), repetitions(1.08), "--json").out)["rows"][0];
  };
  EXPECT_EQ(row_for("BM_x")["verdict"], "unsure");
  EXPECT_EQ(row_for("BM_x")["interval"], row_for("BM_x/8")["interval"]);
}

}  // namespace ks::test
