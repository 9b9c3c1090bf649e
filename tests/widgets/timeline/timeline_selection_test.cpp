#include <gmock/gmock.h>

#include <QCheckBox>
#include <QClipboard>
#include <QLineEdit>
#include <QTextDocumentFragment>
#include <QToolTip>

#include "tests/widgets/timeline/timeline_fixture.h"

namespace ks {
namespace {

using TimelineSelection = test::TimelineFixture;

TEST_F(TimelineSelection, AClickSelectsAKernelAndItsMeasurementWithoutMovingTheView) {
  show_four_kernels();
  const Viewport before = canvas().view();
  click(on_row(2));
  EXPECT_EQ(document_.selection(), (Selection{{MeasurementId{1}}, 2}));
  EXPECT_THAT(text_of("timeline_dispatch"),
              testing::StartsWith("scan<long> · 500 ns at 7 µs · prefix T=I64"));
  EXPECT_EQ(canvas().view(), before);
  press_key(Qt::Key_C, Qt::ControlModifier);
  EXPECT_EQ(QApplication::clipboard()->text(), "void lib::scan<long>(long*)");
  press_key(Qt::Key_Escape);
  EXPECT_EQ(document_.selection(), Selection{});
}

TEST_F(TimelineSelection, SelectingAMeasurementElsewhereBringsItsKernelsIntoView) {
  show_four_kernels();
  document_.select({{MeasurementId{1}}});
  view_.settle();
  EXPECT_NEAR(canvas().view().fraction_at(start + 7250), 0.5, 0.01);
  EXPECT_LT(canvas().view().length_ns(), 1000);
}

TEST_F(TimelineSelection, ArrowKeysWalkAlongALane) {
  show_four_kernels();
  for (const auto key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_Left}) press_key(key);
  EXPECT_EQ(document_.selection().dispatch, 1U);
}

TEST_F(TimelineSelection, ASelectedSpanGivesTheStatisticsOfItsKernels) {
  show_four_kernels();
  EXPECT_THAT(listed(1), testing::ElementsAre("1", "2", "1"));
  drag(at_time(1500, on_row(0).y()), at_time(8000, on_row(0).y()), Qt::ShiftModifier);
  EXPECT_THAT(listed(0), testing::ElementsAre("sort", "scan<long>"));
  EXPECT_THAT(text_of("timeline_headline"), testing::AllOf(testing::HasSubstr("2 dispatches of 2 kernels"),
                                                           testing::HasSubstr("busy 2.50 µs")));
  press_key(Qt::Key_Escape);
  EXPECT_EQ(listed(0).size(), 3U);
}

TEST_F(TimelineSelection, AClickOnAnIdleGapOrARangeSelectsItsSpan) {
  show_four_kernels();
  click(at_time(5000, canvas().scene().plot.y() + 10));
  EXPECT_EQ(canvas().span(), (TimeSpan{start + 4000, start + 7000}));
  Dataset batch;
  test::add_dispatch(batch, "step", start + 6000, start + 8000, {.activity = Activity::range});
  document_.append({batch});
  click(on_row(4));
  EXPECT_THAT(listed(0), testing::ElementsAre("scan<long>"));
}

TEST_F(TimelineSelection, GroupingByTemplateJoinsRowsAndColours) {
  show_four_kernels();
  EXPECT_NE(color_of_row(0), color_of_row(2));
  child<QCheckBox>("timeline_by_template").click();
  EXPECT_THAT(listed(0), testing::ElementsAre("scan", "sort"));
  EXPECT_EQ(color_of_row(0), color_of_row(2));
}

TEST_F(TimelineSelection, ARowOfTheTableLeadsToItsLongestRunAndCopiesTheWholeName) {
  show_four_kernels();
  auto& table = child<TableView>("timeline_kernels");
  QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                    table.visualRect(table.model()->index(2, 0)).center());
  EXPECT_EQ(document_.selection().dispatch, 2U);
  QTest::keyClick(&table, Qt::Key_C, Qt::ControlModifier);
  EXPECT_EQ(QApplication::clipboard()->text(), "void lib::scan<long>(long*)");
}

TEST_F(TimelineSelection, SearchFadesTheRestAndStepsThroughMatchesBothWays) {
  show_four_kernels();
  const QColor match = color_of_row(0);
  const QColor other = color_of_row(1);
  auto& field = child<QLineEdit>("timeline_search");
  QTest::keyClicks(&field, "SCAN");
  EXPECT_EQ(text_of("timeline_position"), "3 found");
  EXPECT_EQ(color_of_row(0), match);
  EXPECT_NE(color_of_row(1), other);
  std::vector<std::optional<std::size_t>> visited;
  for (const auto modifier :
       {Qt::NoModifier, Qt::NoModifier, Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier}) {
    QTest::keyClick(&field, Qt::Key_Return, modifier);
    visited.push_back(document_.selection().dispatch);
  }
  EXPECT_THAT(visited, testing::ElementsAre(0, 2, 3, 0, 3));
  EXPECT_EQ(text_of("timeline_position"), "3 of 3");
  QTest::keyClicks(&field, "x");
  EXPECT_EQ(text_of("timeline_position"), "No match");
}

TEST_F(TimelineSelection, EnterPressedBeforeTheSearchEndsStillSteps) {
  show_four_kernels();
  auto& field = child<QLineEdit>("timeline_search");
  field.setText("long");
  QTest::keyClick(&field, Qt::Key_Return);
  view_.settle();
  EXPECT_EQ(document_.selection().dispatch, 2U);
}

TEST_F(TimelineSelection, TheSharedFilterHidesKernels) {
  show_four_kernels();
  document_.set_filter(Filter("scan T=I64"));
  EXPECT_THAT(listed(0), testing::ElementsAre("scan<long>"));
  EXPECT_TRUE(canvas().scene().dispatch_rect(0).isNull());
  document_.set_filter(Filter("nothing"));
  view_.settle();
  EXPECT_EQ(view_.missing_data(), "No dispatch matches the filter 'nothing'.");
  EXPECT_TRUE(child<QWidget>("remedy_clear_filter").isVisibleTo(&view_));
}

TEST_F(TimelineSelection, ATooltipHoldsTheWholeNameAsText) {
  const std::string name = "<b>bold</b>" + std::string(4000, 'x') + "!";
  Dataset data;
  test::add_dispatch(data, name, start + 700, start + 2000, {.queued = start});
  show(std::move(data));
  move_to(on_row(0));
  QString shown = QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
  EXPECT_TRUE(shown.contains("launch latency 700 ns"));
  EXPECT_TRUE(shown.remove('\n').contains(QString::fromStdString(name)));
}

TEST_F(TimelineSelection, OtherDataLeavesNothingOfTheOldSelected) {
  show_four_kernels();
  child<QLineEdit>("timeline_search").setText("scan");
  click(on_row(3));
  press_key(Qt::Key_M);
  view_.settle();
  Dataset data;
  test::add_dispatch(data, "other", 0, 10);
  document_.reset(std::move(data));
  EXPECT_NE(color_of_row(0), theme().background);
  EXPECT_FALSE(canvas().span());
  EXPECT_THAT(listed(0), testing::ElementsAre("other"));
}

}  // namespace
}  // namespace ks
