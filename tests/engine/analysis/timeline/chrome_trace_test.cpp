#include "engine/analysis/timeline/chrome_trace.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/trace_builder.h"

namespace ks {
namespace {

std::string chrome_text(const Dataset& data, const Filter& filter = {}) {
  std::string text;
  write_chrome_trace(data, filter, [&](std::string_view piece) { text += piece; });
  return text;
}

std::vector<nlohmann::json> chrome_events(const std::string& text, const std::string& category) {
  const auto trace = nlohmann::json::parse(text);
  std::vector<nlohmann::json> events;
  for (const auto& event : trace["traceEvents"]) {
    if (event.value("cat", "") == category) events.push_back(event);
  }
  return events;
}

TEST(ChromeTrace, EpochTimesKeepEveryNanosecond) {
  constexpr Nanoseconds epoch = 1'700'000'000'123'456'789;
  Dataset data;
  test::add_dispatch(data, "a", epoch, epoch + 1);
  test::add_dispatch(data, "b", epoch + 5'000'007, epoch + 5'002'050);
  const std::string text = chrome_text(data);
  EXPECT_EQ(nlohmann::json::parse(text)["baseTimeNanoseconds"], epoch);
  EXPECT_NE(text.find(R"("ts":0.000,"dur":0.001,)"), std::string::npos);
  EXPECT_NE(text.find(R"("ts":5000.007,"dur":2.043,)"), std::string::npos);
}

TEST(ChromeTrace, OverlappingKernelsOfOneStreamGoOnSeparateTracks) {
  Dataset data;
  test::add_dispatch(data, "third", 100, 200);
  test::add_dispatch(data, "second", 50, 150);
  test::add_dispatch(data, "first", 0, 100);
  const auto events = chrome_events(chrome_text(data), "kernel");
  ASSERT_EQ(events.size(), 3U);
  EXPECT_NE(events[0]["tid"], events[1]["tid"]);
  EXPECT_EQ(events[0]["tid"], events[2]["tid"]);
  EXPECT_EQ(events[1]["args"]["stream"], 1);
}

TEST(ChromeTrace, ALaunchIsACallWithTheKernelsCorrelation) {
  Dataset data;
  test::add_dispatch(data, "k", 9000, 9500, {.queued = 2000});
  const std::string text = chrome_text(data);
  const auto kernel = chrome_events(text, "kernel").at(0);
  const auto call = chrome_events(text, "cuda_runtime").at(0);
  EXPECT_EQ(call.at("args").at("correlation"), kernel.at("args").at("correlation"));
  EXPECT_EQ(kernel["ts"].get<double>() - call["ts"].get<double>(), 7.0);
}

TEST(ChromeTrace, AnyNameGivesValidJsonAndTheFilterApplies) {
  Dataset data;
  test::add_dispatch(data, "a\"\\\n\xff", 0, 1, {.activity = Activity::copy, .bytes = 64});
  test::add_dispatch(data, "hidden", 0, 1, {.activity = Activity::copy});
  const auto copies = chrome_events(chrome_text(data, Filter("-hidden")), "gpu_memcpy");
  ASSERT_EQ(copies.size(), 1U);
  EXPECT_EQ(copies[0]["name"], "a\"\\\n\uFFFD");
  EXPECT_EQ(copies[0]["args"]["bytes"], 64);
}

}  // namespace
}  // namespace ks
