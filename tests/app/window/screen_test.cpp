#include <QHeaderView>
#include <QScreen>
#include <QTableView>
#include <QWindow>

#include "engine/store/store.h"
#include "tests/app/window/window_test.h"
#include "tests/support/trace_builder.h"
#include "widgets/plots/plot.h"
#include "widgets/view/view.h"

namespace ks::test {
namespace {

class Screens : public WindowTest {
 protected:
  void SetUp() override {
    WindowTest::SetUp();
    Dataset results = offset_results();
    add_dispatch(results, "kernel", 0, 1000);
    results.warnings = {{"study.kscope", 1, "a warning, so that there is a notice"}};
    save_dataset(results, path("study.kscope"));
    open_file(path("study.kscope"));
    wait_for_rows(8);
    find<View>("view_impact").settle();
  }

  bool is_ticked(const char* action) { return window().findChild<QAction*>(action)->isChecked(); }

  /// Whether some square of 2 by 2 device pixels has two colours, which an enlarged picture never has.
  static bool has_fine_detail(const QImage& image) {
    for (int y = 0; y + 1 < image.height(); y += 2) {
      for (int x = 0; x + 1 < image.width(); x += 2) {
        if (image.pixel(x, y) != image.pixel(x + 1, y + 1)) return true;
      }
    }
    return false;
  }
};

TEST_F(Screens, InASmallWindowTheTableAndTheTimelineTakeTurns) {
  window().findChild<QAction*>("action_run_panel")->setChecked(true);
  window().resize(1024, 640);
  wait_until([&] { return !visible("view_timeline"); }, "the timeline to give way");
  const auto& table = find<QTableView>("results");
  wait_until([&] { return table.viewport()->width() >= table.horizontalHeader()->length(); }, "every column");
  EXPECT_FALSE(is_ticked("action_timeline_below"));

  press(Qt::Key_T, Qt::ControlModifier);
  EXPECT_TRUE(visible("view_timeline"));
  EXPECT_FALSE(visible("results"));
  EXPECT_FALSE(is_ticked("action_details"));

  window().resize(1600, 700);
  wait_until([&] { return visible("results") && visible("view_timeline"); }, "both");
  EXPECT_TRUE(is_ticked("action_details") && is_ticked("action_timeline_below"));
}

TEST_F(Screens, OnlyTheUsersChoiceToHideTheTimelineIsRemembered) {
  window().resize(1024, 640);
  wait_until([&] { return !visible("view_timeline"); }, "the timeline to give way");
  ASSERT_TRUE(window().close());
  start_window();
  window().resize(1600, 1000);
  open_file(path("study.kscope"));
  EXPECT_TRUE(visible("view_timeline"));

  press(Qt::Key_T, Qt::ControlModifier);
  ASSERT_TRUE(window().close());
  start_window();
  open_file(path("study.kscope"));
  EXPECT_FALSE(visible("view_timeline"));
}

TEST_F(Screens, PicturesAreDrawnAgainOnASharperScreen) {
  QScreen* sharp = QApplication::screens().back();
  ASSERT_EQ(window().devicePixelRatioF(), 1);
  window().windowHandle()->setScreen(sharp);
  window().move(sharp->geometry().topLeft());
  wait_until([&] { return window().devicePixelRatioF() == 2; }, "the other screen");
  // Qt 6.8 keeps the window's size in pixels, which leaves the timeline no room.
  window().resize(1600, 1000);
  EXPECT_TRUE(has_fine_detail(find("notice_warnings").grab({0, 0, 32, 24}).toImage()));
  for (const char* name : {"view_impact", "view_timeline"}) {
    auto* plot = find(name).findChild<Plot*>();
    EXPECT_TRUE(has_fine_detail((plot ? plot : &find(name))->grab({0, 0, 300, 100}).toImage())) << name;
  }
}

}  // namespace
}  // namespace ks::test
