#include <gmock/gmock.h>

#include "engine/analysis/causes/assembly_diff.h"
#include "engine/analysis/causes/cause_report.h"
#include "engine/base/text.h"
#include "tests/support/cause_builder.h"

namespace ks::test {
namespace {

constexpr Nanoseconds slow_kernel_ns = 1'200'000;

std::string leading_finding(const Dataset& data) {
  const auto causes = explain_rows(data).at(0).causes;
  return causes.empty() ? "none" : std::string(to_string(causes[0].kind)) + ": " + cause_sentence(causes[0]);
}

std::vector<std::string> lines_of_table(const Table& table) {
  std::vector<std::string> lines;
  for (const auto& row : table.rows) {
    std::string& line = lines.emplace_back();
    for (const Cell& cell : row) line += cell.text + "|";
  }
  return lines;
}

TEST(Causes, EachPlantedChangeLeadsBeforeWhatFollowsFromIt) {
  EXPECT_EQ(
      leading_finding(traced_comparison({.duration = slow_kernel_ns, .registers = 64, .local_bytes = 128})),
      "spills: In scan, spills and local arrays went from 0 to 128 B a thread.");
  EXPECT_EQ(leading_finding(traced_comparison({.duration = slow_kernel_ns,
                                               .items = 4,
                                               .assembly = "LDG.E.LTC128B R4, [R2]\nSTG.E.128 [R6], R4\n"})),
            "access_width: In scan, global loads went from 128 to 32 bits wide.");
  EXPECT_THAT(
      leading_finding(traced_comparison({.duration = slow_kernel_ns,
                                         .items = 2,
                                         .assembly = "LDG.E.LTC128B R4, [R2]\nSTG.E.128 [R6], R4\n"})),
      testing::EndsWith("and items per thread from 16 to 2."));
  EXPECT_EQ(leading_finding(traced_comparison({.duration = slow_kernel_ns, .shared_bytes = 100'000})),
            "occupancy: In scan, occupancy went from 100% to 25%, limited by shared memory.");
  EXPECT_EQ(leading_finding(traced_comparison(
                {.duration = slow_kernel_ns,
                 .registers = 80,
                 .assembly = TracedKernel().assembly + "@!P0 MEMBAR.ALL.GPU\nMEMBAR.SC.CTA\n"})),
            "fences: In scan, device-wide memory fences in its code went from 0 to 1.");
  EXPECT_EQ(leading_finding(traced_comparison({.launches = 2})),
            "launches: In scan, launches went from 1 to 2.");
  EXPECT_EQ(leading_finding(traced_comparison(
                {.duration = slow_kernel_ns, .threads = 128, .items = 15, .registers = 80})),
            "launch_shape: In scan, its tuning changed: blocks went from 256 to 128 threads, and items per "
            "thread from 16 to 15.");
}

TEST(Causes, ANewKernelLeadsWhereItTookTheTime) {
  Dataset data = traced_comparison({});
  add_traced_kernel(data, 1, {.name = "fix_up", .duration = 300'000});
  EXPECT_EQ(leading_finding(data), "launches: In fix_up, launches went from 0 to 1.");
}

TEST(Causes, AChangeForTheBetterOrInAKernelThatTookNoTimeIsNoCause) {
  const Dataset data = traced_comparison({.duration = slow_kernel_ns, .registers = 16});
  EXPECT_EQ(leading_finding(data), "none");
  EXPECT_THAT(row_findings(explain_rows(data).at(0)),
              testing::ElementsAre("scan changed most, from 900.0 µs to 1.20 ms in the traced sample.",
                                   "No cause was found.", testing::HasSubstr("--counters all"),
                                   testing::HasSubstr("identical")));
  EXPECT_EQ(leading_cause(data, compare_sides(data)), "");
}

TEST(Causes, ARowThatIsTheSameHasNoneAndAFasterOneBlamesRef) {
  EXPECT_EQ(leading_finding(traced_comparison({.local_bytes = 128}, 0)), "none");
  Dataset data;
  add_round_pair(data, {{"T", "I8"}}, -0.3);
  add_traced_kernel(data, 0, {.duration = slow_kernel_ns, .local_bytes = 64});
  add_traced_kernel(data, 1, {});
  EXPECT_EQ(leading_finding(data), "spills: In scan, spills and local arrays went from 64 to 0 B a thread.");
}

TEST(Causes, AnOffsetTypeIsHeldAgainstTheFirstAndItsTemplateArgumentIsNamed) {
  Dataset data;
  data.measurements = {{.benchmark = "scan", .axes = {{"OffsetT", "I32"}}, .time_s = 1e-3},
                       {.benchmark = "scan", .axes = {{"OffsetT", "I64"}}, .time_s = 1.5e-3}};
  add_traced_kernel(data, 0, {});
  add_traced_kernel(
      data, 1, {.name = "void scan<Policy900, long>(int*)", .duration = slow_kernel_ns, .registers = 72});
  const ExplainedRow row = explain_rows(data).at(0);
  EXPECT_EQ(row_headline(row), "scan OffsetT=I64 takes 50.0% longer than I32");
  EXPECT_EQ(row.causes.at(0).text, "occupancy went from 100% to 38%, limited by registers");
  EXPECT_EQ(lines_of_table(figure_table(row)).back(), "Template argument 2|int|long|");
}

TEST(Occupancy, AgreesWithNvidiasCalculator) {
  // Resident warps, from cuda_occupancy.h.
  const auto warps = [](const char* architecture, const BlockNeeds& block, int most) {
    return theoretical_occupancy(architecture, block).value_or(Occupancy()).fraction * most;
  };
  EXPECT_DOUBLE_EQ(warps("sm_90", {128, 37, 0}, 64), 48);
  EXPECT_DOUBLE_EQ(warps("sm_90", {320, 37, 0}, 64), 40);
  EXPECT_DOUBLE_EQ(warps("sm_90", {32, 16, 0}, 64), 32);
  EXPECT_DOUBLE_EQ(warps("sm_80", {256, 32, 40 << 10}, 64), 32);
  EXPECT_DOUBLE_EQ(warps("sm_86", {1024, 32, 0}, 48), 32);
  EXPECT_FALSE(theoretical_occupancy("sm_50", {256, 32, 0}));
}

TEST(Occupancy, AgreesWithAmdsCompiler) {
  // Wavefronts on each SIMD of gfx908 and gfx90a, from the "Occupancy" line of Clang 15's assembly.
  const std::vector<std::array<std::uint32_t, 3>> cases{{24, 10, 8}, {40, 6, 8},  {64, 4, 8},  {65, 3, 7},
                                                        {84, 3, 5},  {128, 2, 4}, {129, 1, 3}, {255, 1, 2}};
  for (const auto& [registers, older, newer] : cases) {
    EXPECT_DOUBLE_EQ(theoretical_occupancy("gfx908", {256, registers, 0}).value_or(Occupancy()).fraction * 10,
                     older)
        << registers;
    EXPECT_DOUBLE_EQ(theoretical_occupancy("gfx90a", {256, registers, 0}).value_or(Occupancy()).fraction * 8,
                     newer)
        << registers;
  }
}

TEST(AssemblyDiff, RenamedRegistersAndMovedAddressesAreNoDifference) {
  const std::string ref =
      "LDC R1, c[0x0][0x28]\n@P0 BRA `(.L_x_1)\nSTL [R1], R4.reuse\ns_cbranch_execz 12\n"
      "global_load_dword v1, v[2:3], off offset:16\nIADD3 R2, R2, 0x1, RZ\nEXIT\n";
  const std::string cmp =
      "LDC R9, c[0x0][0x30]\n@P3 BRA `(.L_x_7)\nSTL [R1+0x10], R8\ns_cbranch_execz 40\n"
      "global_load_dword v7, v[10:11], off offset:32\n";
  EXPECT_THAT(assembly_diff(ref, cmp + "IADD3 R5, R5, 0x1, RZ\nEXIT\n", 99).rows, testing::IsEmpty());
  EXPECT_THAT(lines_of_table(assembly_diff(ref, cmp + "//## a.cu:7\nIADD3 R5, R5, 0x2, RZ\nBAR\nEXIT\n", 99)),
              testing::ElementsAre("…||…||", "s_cbranch_execz 12||s_cbranch_execz 40||", testing::_,
                                   "IADD3 R2, R2, 0x1, RZ|changed|IADD3 R5, R5, 0x2, RZ|a.cu:7|",
                                   "|added|BAR|a.cu:7|", "EXIT||EXIT|a.cu:7|"));
}

}  // namespace
}  // namespace ks::test
