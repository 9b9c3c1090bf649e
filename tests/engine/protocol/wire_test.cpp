#include "engine/protocol/wire.h"

#include <gmock/gmock.h>

#include <random>

#include "tests/support/failures.h"

namespace ks::protocol {
namespace {

Measured example_result() {
  Measured measured;
  measured.results.measurements = {
      {.benchmark = "a \"b\"\n$(c)",
       .build = cmp_label,
       .axes = {{"T", "I8"}},
       .verified = true,
       .time_s = 1.0 / 3,
       .rounds_s = {1e-9, 0.1},
       .metrics = {{&bandwidth_metric, 0.5}, {&metric_named("spills", "B", MetricSource::measured), 8}},
       .stand_in = "why",
       .is_unchanged = true}};
  DispatchTable& table = measured.results.dispatches;
  table.push_back({1798200069333722637, 1798200069333722639, unknown_time, table.names.intern("k"),
                   table.lanes.intern({"GPU", "q"}), table.launches.intern({{1, 2, 3}, {4, 5, 6}, 32}),
                   MeasurementId{0}});
  return measured;
}

}  // namespace

TEST(Wire, AResultArrivesExactlyEvenBehindABannerAndACarriageReturn) {
  const Measured sent = example_result();
  std::string line = encode(sent);
  ASSERT_EQ(std::ranges::count(line, '\n'), 1);
  line.back() = '\r';
  const Dataset got = std::get<Measured>(decode_reply("Welcome! 0: " + line).value_or(Heartbeat{})).results;
  EXPECT_EQ(got.measurements, sent.results.measurements);
  EXPECT_EQ(got.dispatches[0], sent.results.dispatches[0]);
  EXPECT_EQ(got.dispatches.launches.values(), sent.results.dispatches.launches.values());
}

TEST(Wire, ATerminalsEchoOfARequestIsNoReply) {
  EXPECT_FALSE(decode_reply(encode(Probe{})));
}

TEST(Wire, AnotherVersionIsRefusedByNumber) {
  EXPECT_THAT(test::message_thrown_by([] { decode_reply("kernelscope-reply/1 {}"); }),
              testing::HasSubstr("protocol version 1, and this one version 2"));
}

TEST(Wire, ADamagedMessageIsAnErrorOrStillConsistent) {
  const std::string whole = encode(example_result());
  std::mt19937 random(1);
  int refusals = 0;
  for (int i = 0; i < 500; ++i) {
    std::string line = whole;
    line[20 + random() % (line.size() - 20)] = "0123456789-\"{}[],:e"[random() % 19];
    try {
      const Dataset got = std::get<Measured>(decode_reply(line).value_or(Heartbeat{})).results;
      got.dispatches.for_each([&](const Dispatch& row) {
        EXPECT_LE(row.begin, row.end);
        EXPECT_LT(index_of(row.measurement), got.measurements.size());
      });
    } catch (const Error&) {
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 250);
  EXPECT_THAT(
      test::message_thrown_by([] { decode_reply("kernelscope-reply/2 " + std::string(100000, '[')); }),
      testing::HasSubstr("nested too deeply"));
}

TEST(Wire, ARealNumberIsRefusedWhereAWholeOneBelongs) {
  EXPECT_THAT(test::message_thrown_by(
                  [] { decode_reply(R"(kernelscope-reply/2 {"type":"running","candidate":1e28})"); }),
              testing::HasSubstr("candidate is not a whole number"));
}

TEST(Wire, LinesAreCutWhereverTheBytesWere) {
  LineSplitter lines;
  lines.buffer() = "one\ntw";
  EXPECT_EQ(lines.next_line(), "one");
  EXPECT_FALSE(lines.next_line());
  lines.buffer() += "o\n" + std::string(max_line_bytes + 1, 'x');
  EXPECT_EQ(lines.next_line(), "two");
  EXPECT_THROW(lines.next_line(), Error);
}

}  // namespace ks::protocol
