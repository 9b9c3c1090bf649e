#include "widgets/diff/diff_view.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTest>

#include "engine/base/error.h"
#include "tests/support/comparison_builder.h"
#include "tests/support/doubtful_runs.h"
#include "widgets/diff/diff_chart.h"
#include "widgets/export/export.h"
#include "widgets/tables/table_view.h"

namespace ks::test {
namespace {

class DiffViewTest : public testing::Test {
 protected:
  void open(Dataset data) {
    document_.reset(std::move(data));
    view_.resize(1100, 800);
    view_.show();
    settle();
  }

  void settle() {
    view_.settle();
    QApplication::processEvents();
  }

  template <class Widget>
  Widget& part(const char* name) {
    return dynamic_cast<Widget&>(*view_.findChild<QWidget*>(name));
  }

  /// A point of the chart whose tooltip holds this text.
  QPoint point_that_says(std::string_view text) {
    auto& chart = part<DiffChart>("diff_chart");
    chart.replot();
    for (int y = chart.height() - 1; y > 0; y -= 9) {
      for (int x = chart.width() - 30; x > 0; x -= 29) {
        if (chart.tooltip_at(QPointF(x, y)).find(text) != std::string::npos) return {x, y};
      }
    }
    ADD_FAILURE() << "no tooltip says " << text;
    return {};
  }

  std::vector<std::string> column(const char* table_name, std::string_view heading) {
    const Table& table = part<TableView>(table_name).table();
    const auto index = std::ranges::find(table.columns, heading, &Column::name) - table.columns.begin();
    std::vector<std::string> texts;
    for (const auto& row : table.rows) texts.push_back(row.at(index).text);
    return texts;
  }

  Document document_;
  DiffView view_{document_};
};

TEST_F(DiffViewTest, SaysWhatItNeedsAndThenFillsInAsResultsArrive) {
  open({});
  EXPECT_THAT(view_.missing_data(), testing::HasSubstr("needs a Ref and a Cmp side"));
  document_.append({slower_when_large()});
  settle();
  EXPECT_EQ(view_.missing_data(), "");
  EXPECT_THAT(view_.findings(), testing::Contains(testing::StartsWith("Slower only where Elements ≥ 2^24")));
  EXPECT_EQ(column("diff_table", "Verdict").front(), "slower");
}

TEST_F(DiffViewTest, FollowsTheSharedFilterAndItsOwnChoiceOfRows) {
  open(slower_when_large());
  document_.set_filter(Filter("T=I8"));
  part<QComboBox>("diff_row_choice").setCurrentText("Changed");
  settle();
  EXPECT_THAT(column("diff_table", "Elements"), testing::ElementsAre("2^24", "2^26", "2^28", "2^30"));
  document_.set_filter(Filter("nothing"));
  settle();
  EXPECT_TRUE(part<QPushButton>("remedy_clear_filter").isVisible());
}

TEST_F(DiffViewTest, ATypedMarginChangesTheVerdictsAndABadOneDoesNot) {
  open(slower_when_large());
  auto& margin = part<QLineEdit>("diff_margin");
  for (const char* text : {"10%", "wide"}) {
    margin.selectAll();
    QTest::keyClicks(&margin, text);
    QTest::keyClick(&margin, Qt::Key_Return);
    settle();
    EXPECT_EQ(view_.findings().front(), "No change found in 32 rows: 32 same.");
    EXPECT_EQ(margin.text(), "10%,0.5us");
  }
}

TEST_F(DiffViewTest, AClickOnAMarkSelectsBothSidesAndShowsTheirKernels) {
  Dataset data;
  add_round_pair(data, {{"N", "1"}}, 0);
  add_round_pair(data, {{"N", "2"}}, 0.05);
  DispatchTable& table = data.dispatches;
  for (const std::uint32_t id : {2U, 3U}) {
    const Launch launch{
        .grid = {1024 * id, 1, 1}, .block = {256, 1, 1}, .registers = 16 * id, .shared_bytes = 512};
    table.push_back({0, 1000, unknown_time, table.names.intern("scan"), table.lanes.intern({}),
                     table.launches.intern(launch), MeasurementId{id}});
  }
  open(data);
  QTest::mouseClick(&part<DiffChart>("diff_chart"), Qt::LeftButton, {}, point_that_says("N=2"));
  settle();

  EXPECT_THAT(document_.selection().measurements, testing::ElementsAre(MeasurementId{2}, MeasurementId{3}));
  EXPECT_THAT(part<TableView>("diff_table").selected_rows(), testing::ElementsAre(0));
  EXPECT_THAT(part<QLabel>("diff_row_heading").text().toStdString(), testing::HasSubstr("+5.00%"));
  EXPECT_THAT(part<QWidget>("diff_distributions").accessibleDescription().toStdString(),
              testing::HasSubstr("21 samples"));
  EXPECT_THAT(column("diff_kernels", "Registers"), testing::ElementsAre("32 → 48"));
  EXPECT_THAT(column("diff_kernels", "Grid"), testing::ElementsAre("2,048 → 3,072"));
}

TEST_F(DiffViewTest, AControlClickAddsARowToTheSelectionOnce) {
  Dataset data;
  add_round_pair(data, {{"N", "1"}}, 0);
  add_round_pair(data, {{"N", "2"}}, 0.05);
  open(data);
  const auto control_click = [&](std::string_view row) {
    QTest::mouseClick(&part<DiffChart>("diff_chart"), Qt::LeftButton, Qt::ControlModifier,
                      point_that_says(row));
    settle();
    return document_.selection().measurements;
  };
  EXPECT_EQ(control_click("N=1").size(), 2);
  EXPECT_EQ(control_click("N=2").size(), 4);
  EXPECT_EQ(control_click("N=1").size(), 4);
}

TEST_F(DiffViewTest, AClickOnAHeatCellSelectsAllItsRows) {
  Dataset data = slower_when_large();
  data.append(comparison_grid([](const std::string&, int) { return 0.0; }, "sort"));
  open(data);
  QTest::mouseClick(&part<DiffChart>("diff_chart"), Qt::LeftButton, {},
                    point_that_says("Benchmark=scan\nElements=2^30\n4 rows: 4 slower"));
  EXPECT_EQ(document_.selection().measurements.size(), 8);
}

TEST_F(DiffViewTest, PickingTheOtherSidesAxisTurnsTheHeatMapRound) {
  open(slower_when_large());
  view_.configure({.axis = "T", .split = "Elements"});
  settle();
  QTest::keyClick(&part<QComboBox>("diff_heat_x"), Qt::Key_Down);
  settle();
  EXPECT_EQ(part<QComboBox>("diff_heat_x").currentText(), "Elements");
  EXPECT_EQ(part<QComboBox>("diff_heat_y").currentText(), "T");
  EXPECT_THROW(view_.configure({.axis = "Colour"}), Error);
}

TEST_F(DiffViewTest, CopiesACommentForAPullRequest) {
  open(slower_when_large());
  QTest::mouseClick(&part<QPushButton>("diff_copy_markdown"), Qt::LeftButton);
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
              testing::StartsWith("**Overall time +3.92% (geometric mean). 32 rows: 16 slower"));
}

TEST_F(DiffViewTest, OffersLongerMeasuringOnlyForAFinishedOwnRunWithUnsureRows) {
  Dataset data;
  add_round_pair(data, {}, 0.01);
  open(data);
  auto& button = part<QPushButton>("diff_refine");
  EXPECT_FALSE(button.isVisible());
  data.run_request = "{}";
  open(data);
  const QSignalSpy requests(&view_, &View::refinement_requested);
  for (const bool is_live : {true, false}) {
    document_.set_live(is_live);
    QTest::mouseClick(&button, Qt::LeftButton);
    EXPECT_EQ(requests.size(), is_live ? 0 : 1);
  }
}

TEST_F(DiffViewTest, ExtremeRowsDrawWithFiniteCoordinatesAtAnySize) {
  Dataset data;
  add_summary_pair(data, {}, 1e9, std::string(4000, 'k'));
  add_summary_pair(data, {}, -0.999999, "<b>bold</b>");
  add_summary_pair(data, {}, -1, "zero");
  add_round_pair(data, {}, 0.5, 1);
  open(data);
  for (const QSize size : {QSize(1040, 700), QSize(560, 330), QSize(320, 240)}) {
    const std::string svg = export_bytes(view_, ExportFormat::svg, {.size = size});
    EXPECT_THAT(svg, testing::HasSubstr("4 rows"));
    for (const char* fault : {"nan", "inf", "<b>"}) EXPECT_EQ(svg.find(fault), std::string::npos) << fault;
  }
}

TEST_F(DiffViewTest, ARowOfOneBuildIsSelectedWithoutTheOthersThatShareItsBaseline) {
  open(three_builds());
  EXPECT_THAT(export_bytes(view_, ExportFormat::svg),
              testing::AllOf(testing::HasSubstr("N=1000 (tuned)"), testing::HasSubstr("N=1000 (naive)")));
  part<TableView>("diff_table").selectRow(0);
  settle();
  EXPECT_THAT(part<TableView>("diff_table").selected_rows(), testing::ElementsAre(0));
  EXPECT_THAT(part<QLabel>("diff_row_heading").text().toStdString(), testing::HasSubstr("(naive)"));
}

}  // namespace
}  // namespace ks::test
