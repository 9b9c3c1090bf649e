#include "engine/analysis/timeline/viewport.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/model/dispatch.h"

namespace ks {
namespace {

constexpr Nanoseconds viewport_epoch = 1'700'000'000'000'000'001;

std::vector<std::string> tick_labels(const TimeRuler& ruler) {
  std::vector<std::string> labels;
  for (const TimeTick& tick : ruler.ticks) labels.push_back(tick.label);
  return labels;
}

TEST(Viewport, ZoomingFromAnHourToNanosecondsKeepsTheTimeUnderTheCursor) {
  Viewport view = Viewport::around({viewport_epoch, viewport_epoch + 3'600'000'000'000});
  for (int i = 0; i < 200; ++i) view = view.zoomed(0.8, 0.25);
  EXPECT_EQ(view.length_ns(), Viewport::shortest_ns);
  EXPECT_EQ(view.time_at(0.25), viewport_epoch + 900'000'000'000);
}

TEST(Viewport, PanningByLessThanANanosecondAddsUp) {
  Viewport view = Viewport::around({viewport_epoch, viewport_epoch + 10});
  for (int i = 0; i < 100; ++i) view = view.panned(0.003);
  EXPECT_EQ(view.time_at(0), viewport_epoch + 3);
}

TEST(Viewport, TheTraceCannotBeLost) {
  const TimeSpan extent{0, 100'000};
  EXPECT_EQ(Viewport::around(extent).zoomed(50, 0.9).limited_to(extent), Viewport::fitting(extent));
  EXPECT_EQ(Viewport::around({0, 100}).panned(-1e6).limited_to(extent).time_at(0.5), 0);
  EXPECT_EQ(Viewport::around({0, 100}).panned(1e6).limited_to(extent).time_at(0.5), 100'000);
}

TEST(Viewport, TheWidestTraceThatReadersAcceptDoesNotOverflow) {
  const Viewport view = Viewport::fitting({-max_time, max_time});
  EXPECT_EQ(view.span(), (TimeSpan{-max_time, max_time}));
  EXPECT_FALSE(make_ruler(view, -max_time, 10).ticks.empty());
}

TEST(TimeRuler, TicksAreRoundTimesFromTheStartOfTheTrace) {
  const TimeRuler ruler =
      make_ruler(Viewport::around({viewport_epoch, viewport_epoch + 2'100'000}), viewport_epoch, 5);
  EXPECT_EQ(ruler.base, "");
  EXPECT_THAT(tick_labels(ruler), testing::ElementsAre("0 ms", "0.5 ms", "1 ms", "1.5 ms", "2 ms"));
}

TEST(TimeRuler, SharedDigitsAreWrittenOnceWhenZoomedFarIn) {
  const TimeRuler ruler = make_ruler(Viewport::around({12'345'678'095, 12'345'678'125}), 0, 4);
  EXPECT_EQ(ruler.base, "12.345 678 s +");
  EXPECT_THAT(tick_labels(ruler), testing::ElementsAre("100 ns", "110 ns", "120 ns"));
}

}  // namespace
}  // namespace ks
