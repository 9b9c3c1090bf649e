#include "tests/support/datasets.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace ks::test {
namespace {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t below(std::uint64_t limit) { return engine_() % limit; }
  std::uint32_t word() { return static_cast<std::uint32_t>(engine_() >> (32 + below(32))) * (below(4) > 0); }
  Nanoseconds time(std::uint64_t bits) { return static_cast<Nanoseconds>(below(std::uint64_t{1} << bits)); }
  double real() { return std::ldexp(static_cast<double>(engine_()), static_cast<int>(below(200)) - 160); }

  std::string text() {
    using namespace std::string_view_literals;
    constexpr std::array pieces{""sv,     "scan<int>"sv, "'); DROP TABLE results; --"sv,
                                "µs"sv,   "\xff\xc3"sv,  "007"sv,
                                "a\0b"sv, "\"\\\n"sv,    " "sv,
                                "1e5"sv};
    std::string result(pieces.at(below(pieces.size())));
    return result.append(below(2) == 0 ? "" : pieces.at(below(pieces.size())));
  }

  template <class Value>
  std::optional<Value> maybe(Value value) {
    return below(3) == 0 ? std::nullopt : std::optional(value);
  }

 private:
  std::mt19937_64 engine_;
};

Metrics random_metrics(Dice& dice) {
  Metrics metrics;
  for (auto count = dice.below(3); count > 0; --count)
    metrics.set(metric_named(dice.text(), dice.text(), static_cast<MetricSource>(dice.below(2))),
                dice.real());
  return metrics;
}

BuildLabel random_label(Dice& dice) {
  return std::array{BuildLabel(), ref_label, cmp_label, BuildLabel{dice.text()}}.at(dice.below(4));
}

Build random_build(Dice& dice) {
  Build build{.label = random_label(dice), .name = dice.text(), .source = dice.text()};
  for (auto* texts : {&build.command, &build.folders, &build.flags})
    std::generate_n(std::back_inserter(*texts), dice.below(3), [&] { return dice.text(); });
  for (auto count = dice.below(4); count > 0; --count) {
    build.checkouts.push_back({dice.text(), dice.text(), dice.below(2) == 0, {{dice.text(), dice.text()}}});
    build.new_files.insert(dice.text());
    build.inputs[dice.text()] = dice.text();
  }
  build.named_code = static_cast<NamedCode>(dice.below(3));
  build.sealed_at_ns = dice.maybe(dice.time(62));
  return build;
}

Measurement random_measurement(Dice& dice) {
  Measurement result;
  for (auto* text : {&result.benchmark, &result.device, &result.note, &result.reported, &result.code_digest,
                     &result.stand_in}) {
    *text = dice.text();
  }
  for (auto* number : {&result.time_s, &result.noise}) *number = dice.maybe(dice.real());
  result.metrics = random_metrics(dice);
  for (const Metric* metric : {&item_rate_metric, &bandwidth_metric, &flop_rate_metric, &utilization_metric})
    result.metrics.set(*metric, dice.maybe(dice.real()));
  result.backend = dice.maybe(all_backends.at(dice.below(3)));
  for (auto* times : {&result.samples_s, &result.rounds_s}) {
    std::generate_n(std::back_inserter(*times), dice.below(5), [&] { return dice.real(); });
  }
  for (auto count = dice.below(5); count > 0; --count) result.axes.set(dice.text(), dice.text());
  result.build = random_label(dice);
  result.is_unchanged = dice.below(2) == 0;
  result.kind = static_cast<RowKind>(dice.below(2));
  result.outcome = static_cast<Outcome>(dice.below(8));
  result.verified = dice.maybe(dice.below(2) == 0);
  result.sample_count = dice.maybe(dice.time(40));
  return result;
}

Launch random_launch(Dice& dice) {
  return {{dice.word(), dice.word(), dice.word()},
          {dice.word(), dice.word(), dice.word()},
          dice.maybe(dice.word()),
          dice.maybe(dice.word()),
          std::uint64_t{dice.word()} << dice.below(33)};
}

void add_random_dispatches(Dice& dice, std::size_t count, Dataset& data) {
  DispatchTable& table = data.dispatches;
  for (auto left = 1 + dice.below(30); left > 0; --left) {
    table.names.intern(dice.text());
    table.lanes.intern({dice.text(), dice.text(), static_cast<Activity>(dice.below(4))});
    table.launches.intern(random_launch(dice));
  }
  const Nanoseconds origin = dice.time(61) - dice.time(61);
  const std::array bits{dice.below(61), dice.below(61), dice.below(61)};
  const bool has_details = dice.below(3) > 0;
  for (; count > 0; --count) {
    Dispatch row{.begin = origin + dice.time(bits[0])};
    row.end = row.begin + dice.time(bits[1]);
    row.name = static_cast<NameId>(dice.below(table.names.size()));
    row.lane = static_cast<LaneId>(dice.below(table.lanes.size()));
    if (has_details && dice.below(4) > 0) {
      row.queued = row.begin - dice.time(bits[2]) + 5;
      row.launch = static_cast<LaunchId>(dice.below(table.launches.size()));
    }
    if (!data.measurements.empty() && dice.below(4) > 0) {
      row.measurement = static_cast<MeasurementId>(dice.below(data.measurements.size()));
    }
    table.push_back(row);
  }
}

void add_random_kernels(Dice& dice, Dataset& data) {
  for (auto count = dice.below(4); count > 0; --count) {
    data.kernel_code[{random_label(dice), "scan", dice.below(2) == 0 ? "sm_90" : dice.text()}] = {
        dice.text(), random_metrics(dice), SharedText(dice.text())};
  }
  for (std::size_t i = 0; i < data.measurements.size(); i += 1 + dice.below(3)) {
    if (const Metrics metrics = random_metrics(dice); !metrics.empty())
      data.kernel_metrics[static_cast<MeasurementId>(i)][dice.text()] = metrics;
  }
}

void add_random_host_and_tracks(Dice& dice, Dataset& data) {
  HostEvents& host = data.host;
  const std::size_t count = 1 + dice.below(20);
  data.tracks.push_back(
      {dice.below(2) == 0 ? "GPU 0" : dice.text(), &metric_named("dram", "B/s", MetricSource::measured)});
  for (std::size_t i = 0; i < count; ++i) {
    const Nanoseconds begin = dice.time(61) - dice.time(61);
    host.events.push_back(
        {begin, begin + dice.time(dice.below(61)), host.names.intern(dice.text()),
         host.lanes.intern({dice.text(), dice.text(), static_cast<HostActivity>(dice.below(2))}),
         dice.maybe(static_cast<HostEventId>(dice.below(count))).value_or(HostEventId::none)});
    host.links.push_back({static_cast<HostEventId>(dice.below(count)),
                          static_cast<DispatchId>(dice.below(data.dispatches.size()))});
    data.tracks.back().points.push_back({begin, dice.real()});
  }
}

void expect_same_dispatches(const DispatchTable& actual, const DispatchTable& expected) {
  EXPECT_TRUE(actual.names.values() == expected.names.values());
  EXPECT_TRUE(actual.lanes.values() == expected.lanes.values());
  EXPECT_TRUE(actual.launches.values() == expected.launches.values());
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) ASSERT_TRUE(actual[i] == expected[i]) << "dispatch " << i;
}

}  // namespace

Dataset random_dataset(std::uint64_t seed, std::size_t measurements, std::size_t dispatches) {
  Dice dice(seed);
  Dataset data{.format = dice.text(), .run_request = dice.text()};
  data.devices.push_back(
      {dice.text(), dice.maybe(dice.real()), dice.maybe(dice.real()), dice.maybe(dice.real())});
  data.warnings.push_back(
      {dice.text(), dice.maybe(dice.time(40)), dice.text(), static_cast<Loss>(dice.below(3))});
  for (auto count = dice.below(4); count > 0; --count) data.append({.builds = {random_build(dice)}});
  data.baseline = random_label(dice);
  data.pending = dice.maybe<std::size_t>(dice.below(3));
  data.views[dice.text()] = {};
  data.views[dice.text()] = view_settings_from({{"axis", dice.text()}, {"margin", "2%,1us"}});
  data.provenance = {{"Driver", "1.0"}, {dice.text(), dice.text()}};
  for (; measurements > 0; --measurements) data.measurements.push_back(random_measurement(dice));
  if (dispatches > 0) {
    add_random_dispatches(dice, dispatches, data);
    add_random_host_and_tracks(dice, data);
  }
  if (!data.empty()) add_random_kernels(dice, data);
  return data;
}

void expect_same_dataset(const Dataset& actual, const Dataset& expected) {
  EXPECT_EQ(actual.format, expected.format);
  EXPECT_EQ(actual.run_request, expected.run_request);
  EXPECT_TRUE(actual.devices == expected.devices);
  EXPECT_TRUE(actual.warnings == expected.warnings);
  EXPECT_TRUE(actual.provenance == expected.provenance);
  EXPECT_TRUE(actual.builds == expected.builds);
  EXPECT_EQ(actual.baseline.text, expected.baseline.text);
  EXPECT_EQ(actual.pending, expected.pending);
  EXPECT_TRUE(actual.views == expected.views);
  EXPECT_TRUE(actual.stages == expected.stages);
  EXPECT_TRUE(actual.bisection == expected.bisection);
  EXPECT_TRUE(actual.kernel_code == expected.kernel_code);
  EXPECT_TRUE(actual.kernel_metrics == expected.kernel_metrics);
  EXPECT_TRUE(actual.tracks == expected.tracks);
  EXPECT_TRUE(actual.host == expected.host);
  expect_same_dispatches(actual.dispatches, expected.dispatches);
  ASSERT_EQ(actual.measurements.size(), expected.measurements.size());
  for (std::size_t i = 0; i < actual.measurements.size(); ++i) {
    ASSERT_TRUE(actual.measurements[i] == expected.measurements[i]) << "measurement " << i;
    ASSERT_EQ(actual.measurements[i].axes.label(), expected.measurements[i].axes.label());
  }
}

}  // namespace ks::test
