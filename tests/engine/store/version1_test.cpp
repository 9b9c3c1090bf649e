// data/version1.kscope stands for every file that users have saved. Never write it anew.
#include <gtest/gtest.h>

#include "engine/base/files.h"
#include "engine/store/store.h"
#include "tests/support/datasets.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

std::vector<Measurement> version1_measurements() {
  std::vector<Measurement> measurements{{.benchmark = "select_if",
                                         .device = "Made-up GPU",
                                         .backend = BackendKind::cuda,
                                         .build = ref_label,
                                         .axes = {{"T", "I32"}, {"OffsetT", "U64"}, {"Elements", "65536"}},
                                         .note = "throttled for 3 µs",
                                         .verified = true,
                                         .time_s = 9.3e-6,
                                         .noise = 0.02,
                                         .sample_count = 3,
                                         .samples_s = {9.1e-6, 9.3e-6, 1.0 / 3e5},
                                         .rounds_s = {9.2e-6, 9.4e-6},
                                         .metrics = {{&item_rate_metric, 7e9},
                                                     {&bandwidth_metric, 1.4e10},
                                                     {&flop_rate_metric, 5e8},
                                                     {&utilization_metric, 0.007}},
                                         .reported = "FAIL",
                                         .code_digest = "0123abcd"},
                                        {.build = cmp_label, .outcome = Outcome::wrong, .verified = false}};
  for (const Outcome outcome : {Outcome::does_not_fit, Outcome::refused, Outcome::converted, Outcome::skipped,
                                Outcome::not_compiled, Outcome::crashed}) {
    measurements.push_back({.benchmark = "copy", .outcome = outcome});
  }
  return measurements;
}

DispatchTable version1_dispatches() {
  constexpr Nanoseconds epoch = 1'700'000'000'123'456'789;
  DispatchTable table;
  const LaunchId launch = table.launches.intern({{1024, 2, 1}, {256, 1, 1}, 32, 0, 1ULL << 40U});
  table.push_back({epoch, epoch + 9100, epoch - 8654, table.names.intern("select<int>(int*)"),
                   table.lanes.intern({"GPU 0", "stream 7", Activity::kernel}), launch, MeasurementId{0}});
  for (const Activity activity : {Activity::copy, Activity::memset, Activity::range}) {
    table.push_back({epoch + 5'000'000'000, epoch + 5'000'000'000, unknown_time,
                     table.names.intern(to_string(activity)), table.lanes.intern({"GPU 1", "", activity})});
  }
  return table;
}

Dataset version1_content() {
  return {.format = "nvbench-table",
          .devices = {{"Made-up GPU", 2e12, 1.8e12, 5e13}, {"Another"}},
          .measurements = version1_measurements(),
          .dispatches = version1_dispatches(),
          .warnings = {{"table.md", 303, "row has no times; skipped", Loss::failed},
                       {.message = "times taken as µs"}},
          .provenance = {{"Driver", "580.159"}, {"Seed", "1"}},
          .run_request = "an opaque request"};
}

TEST(FormatVersion1, TheCheckedInFileOpensWhole) {
  expect_same_dataset(read_store(source_path("tests/engine/store/data/version1.kscope")), version1_content());
}

TEST(FormatVersion1, TheCheckedInFileCanBeExtended) {
  const TemporaryFolder folder;
  write_file(folder / "a.kscope", read_file(source_path("tests/engine/store/data/version1.kscope")));
  const Dataset batch = random_dataset(1, 3, 30);
  StoreWriter(folder / "a.kscope", StoreWriter::Mode::extend).append(batch);
  Dataset expected = version1_content();
  expected.append(batch);
  expect_same_dataset(read_store(folder / "a.kscope"), expected);
}

}  // namespace
}  // namespace ks::test
