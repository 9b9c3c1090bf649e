#include <QCheckBox>

#include "tests/widgets/timeline/timeline_fixture.h"
#include "widgets/timeline/painting/overview_strip.h"

namespace ks {
namespace {

class TimelineNavigation : public test::TimelineFixture {
 protected:
  void append_kernel(Nanoseconds offset) {
    Dataset batch;
    test::add_dispatch(batch, "live", start + offset, start + offset + 100);
    document_.append({batch});
  }
  bool is_in_view(Nanoseconds offset) {
    return canvas().view().span().overlaps(start + offset, start + offset);
  }
};

TEST_F(TimelineNavigation, TheWheelZoomsAtThePointerDownToNanoseconds) {
  show_four_kernels();
  const QPoint point = on_row(2);
  const Nanoseconds time = canvas().scene().time_at(point.x());
  for (int i = 0; i < 40; ++i) turn_wheel(point, 1);
  EXPECT_EQ(canvas().view().length_ns(), 10);
  EXPECT_EQ(canvas().scene().time_at(point.x()), time);
  turn_wheel(point, -60);
  EXPECT_TRUE(is_in_view(0) && is_in_view(10'000));
  EXPECT_LT(canvas().view().length_ns(), 11'000);
}

TEST_F(TimelineNavigation, ADragCarriesTheTraceWithThePointerAndSelectsNothing) {
  show_four_kernels();
  turn_wheel(on_row(1), 1);
  const QPoint from = on_row(1);
  drag(from, from - QPoint(50, 0));
  EXPECT_NEAR(on_row(1).x(), from.x() - 50, 1);
  EXPECT_FALSE(document_.selection().dispatch);
}

TEST_F(TimelineNavigation, WasdZoomsAndPansAndHomeShowsAll) {
  show_four_kernels();
  const Viewport whole = canvas().view();
  for (int i = 0; i < 10; ++i) press_key(Qt::Key_W);
  const Viewport zoomed = canvas().view();
  EXPECT_LT(zoomed.length_ns(), whole.length_ns() / 2);
  press_key(Qt::Key_D);
  EXPECT_GT(canvas().view().time_at(0), zoomed.time_at(0));
  press_key(Qt::Key_A);
  EXPECT_EQ(canvas().view().time_at(0), zoomed.time_at(0));
  press_key(Qt::Key_S);
  EXPECT_GT(canvas().view().length_ns(), zoomed.length_ns());
  press_key(Qt::Key_Home);
  EXPECT_EQ(canvas().view(), whole);
}

TEST_F(TimelineNavigation, KeysGoToTheCanvasFirstAndSlashLeadsToTheSearch) {
  show_four_kernels();
  ASSERT_TRUE(QTest::qWaitForWindowActive(&view_));
  EXPECT_TRUE(canvas().hasFocus());
  press_key(Qt::Key_Slash);
  EXPECT_TRUE(child<QWidget>("timeline_search").hasFocus());
}

TEST_F(TimelineNavigation, AHeldKeyKeepsMoving) {
  show_four_kernels();
  QTest::keyPress(&canvas(), Qt::Key_W);
  EXPECT_TRUE(QTest::qWaitFor([&] { return canvas().view().length_ns() < 5000; }));
  QTest::keyRelease(&canvas(), Qt::Key_W);
  const Viewport stopped = canvas().view();
  QTest::qWait(50);
  EXPECT_EQ(canvas().view(), stopped);
}

TEST_F(TimelineNavigation, TheOverviewStripChoosesWhatIsInView) {
  show_four_kernels();
  const int y = OverviewStrip::height / 2;
  const QPoint late = at_time(8000, y);
  drag(at_time(2000, y), at_time(4000, y));
  EXPECT_NEAR(canvas().view().offset_ns(start + 2000), 0, 15);
  EXPECT_NEAR(canvas().view().length_ns(), 2000, 15);
  click(late);
  EXPECT_NEAR(canvas().view().fraction_at(start + 8000), 0.5, 0.01);
}

TEST_F(TimelineNavigation, ADoubleClickZoomsToADispatch) {
  show_four_kernels();
  QTest::mouseDClick(&canvas(), Qt::LeftButton, {}, on_row(2));
  EXPECT_TRUE(is_in_view(7000) && is_in_view(7500));
  EXPECT_LT(canvas().view().length_ns(), 1000);
}

TEST_F(TimelineNavigation, TheLastOfFiveHundredLanesCanBeScrolledToAndClicked) {
  Dataset data;
  for (int lane = 0; lane < 500; ++lane)
    test::add_dispatch(data, "k", start, start + 100, {.queue = "stream " + std::to_string(lane)});
  show(std::move(data));
  EXPECT_FALSE(canvas().rect().contains(on_row(499)));
  turn_wheel(on_row(0), -1000, Qt::ShiftModifier);
  ASSERT_TRUE(canvas().rect().contains(on_row(499)));
  click(on_row(499));
  EXPECT_EQ(document_.selection().dispatch, 499U);
}

TEST_F(TimelineNavigation, AClickOnADeviceFoldsItsLanes) {
  show_four_kernels();
  click({40, canvas().scene().plot.y() + 10});
  EXPECT_TRUE(canvas().scene().dispatch_rect(0).isNull());
  canvas().reveal(0);
  EXPECT_FALSE(canvas().scene().dispatch_rect(0).isNull());
}

TEST_F(TimelineNavigation, ALiveRunIsFollowedUntilTheUserPansAway) {
  document_.set_live(true);
  show({});
  append_kernel(0);
  append_kernel(100'000);
  EXPECT_TRUE(is_in_view(0) && is_in_view(100'100));

  turn_wheel({canvas().scene().plot.right(), on_row(1).y()}, 5);
  const double length = canvas().view().length_ns();
  append_kernel(500'000);
  EXPECT_TRUE(is_in_view(500'100));
  EXPECT_EQ(canvas().view().length_ns(), length);

  press_key(Qt::Key_A);
  auto& follow = child<QCheckBox>("timeline_follow");
  EXPECT_FALSE(follow.isChecked());
  const Viewport held = canvas().view();
  append_kernel(900'000);
  EXPECT_EQ(canvas().view(), held);
  follow.click();
  EXPECT_TRUE(is_in_view(900'100));
}

TEST_F(TimelineNavigation, RowsAppendedWhileABigTraceIsBeingArrangedAreNotLost) {
  Dataset data;
  for (Nanoseconds i = 0; i < 25'000; ++i) test::add_dispatch(data, "k", start + i * 10, start + i * 10 + 5);
  view_.show();
  document_.reset(std::move(data));
  QApplication::processEvents();
  append_kernel(1'000'000);
  view_.settle();
  EXPECT_EQ(canvas().scene().index.rows_held(), 25'001U);
  EXPECT_TRUE(is_in_view(1'000'100));
}

}  // namespace
}  // namespace ks
