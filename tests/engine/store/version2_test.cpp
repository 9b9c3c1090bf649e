// data/version2.kscope stands for every file that users have saved in format 2. Never write it anew.
#include <gtest/gtest.h>

#include "engine/base/files.h"
#include "engine/store/store.h"
#include "tests/support/datasets.h"
#include "tests/support/paths.h"

namespace ks::test {
namespace {

Build version2_build() {
  return {.label = {"main"},
          .name = "git:main",
          .source = "bench/if.cu",
          .command = {"./bench", "--json"},
          .folders = {"include"},
          .flags = {"-DN=1", "-O3"},
          .checkouts = {{"/src/cccl", "3f2a9c1e04b7", true, {{"a.h", "-1\n+2\n"}}}},
          .named_code = NamedCode::read,
          .new_files = {"bench/if.cu"},
          .inputs = {{"a.h", "0123"}, {"nvcc", "4567"}},
          .sealed_at_ns = 1'700'000'000'000'000'000,
          .position = 3,
          .title = "a.h +1 −1",
          .diff = "-1\n+2\n"};
}

void add_version2_trace(Dataset& data, const Metric& dram) {
  constexpr Nanoseconds epoch = 1'700'000'000'123'456'789;
  DispatchTable& table = data.dispatches;
  table.push_back({epoch, epoch + 9100, epoch - 8654, table.names.intern("select"),
                   table.lanes.intern({"GPU 0", "stream 7"}),
                   table.launches.intern({{1024, 2, 1}, {256, 1, 1}, 32, 0, 4096}), MeasurementId{0}});
  data.tracks = {{"GPU 0", &dram, {{epoch, 1.5e12}, {epoch + 2000, 0.25}}}};
  HostEvents& host = data.host;
  host.events = {{epoch - 8654, epoch - 5000, host.names.intern("cudaLaunchKernel"),
                  host.lanes.intern({"host", "thread 1"}), HostEventId{1}},
                 {epoch - 9000, epoch - 4000, host.names.intern("aten::nonzero"),
                  host.lanes.intern({"host", "thread 1", HostActivity::framework_operator})}};
  host.links = {{HostEventId{0}, DispatchId{0}}};
}

Dataset version2_content() {
  const Metric& dram = metric_named("dram", "B/s", MetricSource::measured);
  const Metric& registers = metric_named("registers", "", MetricSource::measured);
  Dataset data{.format = "kscope",
               .devices = {{"Made-up GPU", 2e12, 1.8e12, 5e13}},
               .warnings = {{"table.md", 3, "a state was skipped", Loss::skipped},
                            {.message = "cut off", .loss = Loss::failed}},
               .provenance = {{"Driver", "580.159"}},
               .run_request = "an opaque request",
               .builds = {version2_build(), {.label = {"tuned"}, .named_code = NamedCode::unread}},
               .baseline = {"main"},
               .pending = 4,
               .views = {{"impact", {.axis = "OffsetT", .baseline = "I32"}}, {"timeline", {}}}};
  data.measurements = {{.benchmark = "select_if",
                        .device = "Made-up GPU",
                        .backend = BackendKind::cuda,
                        .build = {"main"},
                        .axes = {{"T", "I32"}},
                        .verified = true,
                        .time_s = 9.3e-6,
                        .samples_s = {9.1e-6, 1.0 / 3e5},
                        .rounds_s = {9.2e-6},
                        .metrics = {{&bandwidth_metric, 1.4e10}, {&dram, 1.5e10}},
                        .stand_in = "not the public call"},
                       {.build = {"tuned"}, .outcome = Outcome::skipped, .is_unchanged = true},
                       {.benchmark = "select", .kind = RowKind::traced_kernel, .stage = StageId{1}}};
  data.stages = {
      {StageId::first, {StageKind::probe, {{"main"}, {"tuned"}}, true}},
      {StageId{1}, {StageKind::attempt, {{"main"}}, false, "it does not compile", StageId::first}}};
  data.bisection = {{"3f2a", "9ab3"}, 0.16, false, {"One.", "Two."}};
  for (const char* build : {"main", "tuned"})
    data.kernel_code[{{build}, "select", "sm_90"}] = {
        "89ab", {{&registers, 32}}, SharedText("//## a.h:2\nEXIT")};
  data.kernel_metrics[MeasurementId{0}]["select"] = {{&dram, 1.6e10}};
  add_version2_trace(data, dram);
  return data;
}

std::filesystem::path version2_file() {
  return source_path("tests/engine/store/data/version2.kscope");
}

TEST(FormatVersion2, TheCheckedInFileOpensWhole) {
  expect_same_dataset(read_store(version2_file()), version2_content());
}

TEST(FormatVersion2, TheCheckedInFileCanBeExtended) {
  const TemporaryFolder folder;
  write_file(folder / "a.kscope", read_file(version2_file()));
  const Dataset batch = random_dataset(1, 3, 30);
  StoreWriter(folder / "a.kscope", StoreWriter::Mode::extend).append(batch);
  Dataset expected = version2_content();
  expected.append(batch);
  expect_same_dataset(read_store(folder / "a.kscope"), expected);
}

TEST(FormatVersion2, PlainSqlGivesWhatTheManualSays) {
  const TemporaryFolder folder;
  save_dataset(version2_content(), folder / "a.kscope");
  const auto database = sqlite::Database::open_for_writing(folder / "a.kscope");
  const std::vector<std::pair<std::string, std::string>> answers{
      {"SELECT group_concat(build || '=' || side) FROM measurements", "main=ref,tuned=cmp"},
      {"SELECT bytes_per_s / 1e9 FROM measurements", "14.0"},
      {"SELECT group_concat(name || ' ' || source) FROM (SELECT * FROM metrics ORDER BY name)",
       "bandwidth declared,dram measured"},
      {"SELECT group_concat(value, ' ') FROM build_items WHERE kind = 'flag'", "-DN=1 -O3"},
      {"SELECT count(*) || ' ' || count(DISTINCT texts.id) FROM kernel_code JOIN texts ON texts.id = "
       "assembly_id",
       "2 1"},
      {"SELECT time_ns || ' ' || value FROM track_points WHERE value < 1", "1700000000123458789 0.25"},
      {"SELECT group_concat(name) FROM dispatches", "select"},
      {"SELECT op.name || ' ' || call.duration_ns || ' ' || (dispatches.begin_ns - call.begin_ns) FROM "
       "launch_links "
       "JOIN dispatches ON dispatches.id = dispatch_id JOIN host_events AS call ON call.id = call_id "
       "JOIN host_events AS op ON op.id = call.operator_id",
       "aten::nonzero 3654 8654"}};
  for (const auto& [sql, answer] : answers) EXPECT_EQ(database.text(sql), answer) << sql;
}

}  // namespace
}  // namespace ks::test
