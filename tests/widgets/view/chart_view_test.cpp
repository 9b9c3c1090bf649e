#include <gmock/gmock.h>

#include <QComboBox>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTest>

#include "tests/support/datasets.h"
#include "tests/support/results.h"
#include "widgets/export/export.h"
#include "widgets/plots/mark_plot.h"
#include "widgets/tables/table_view.h"
#include "widgets/view_list.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ChartViews : public testing::Test {
 protected:
  void open(std::string_view name, Dataset data) {
    view.reset();
    document.reset(std::move(data));
    view = find_view(name).create(document);
    view->resize(1100, 700);
    view->show();
    settle();
  }
  void settle() {
    view->settle();
    QCoreApplication::processEvents();
    plot().replot();
  }
  MarkPlot& plot() { return *view->findChild<MarkPlot*>(); }
  QPoint mark_of(std::uint32_t id) {
    return plot().position_of(MeasurementId{id}).value_or(QPointF()).toPoint();
  }
  void choose(const char* box, const char* text) {
    QTest::keyClicks(view->findChild<QComboBox*>(box), text);
    settle();
  }

  Document document;
  std::unique_ptr<View> view;
};

TEST_F(ChartViews, AMarkAnswersAHoverAndAClickSelectsIt) {
  open("impact", small_offset_study());
  EXPECT_THAT(plot().tooltip_at(mark_of(11)), AllOf(HasSubstr("scan T=I32 OffsetT=I64 Elements=2^20"),
                                                    HasSubstr("80.00 µs against 40.00 µs")));
  QTest::mouseClick(&plot(), Qt::LeftButton, {}, mark_of(11));
  EXPECT_THAT(document.selection().measurements, ElementsAre(MeasurementId{11}));
  QTest::mouseClick(&plot(), Qt::LeftButton, Qt::ControlModifier, mark_of(2));
  EXPECT_THAT(document.selection().measurements, ElementsAre(MeasurementId{11}, MeasurementId{2}));
  QTest::mouseClick(&plot(), Qt::LeftButton, {}, {3, 3});
  EXPECT_THAT(document.selection().measurements, ElementsAre());
}

TEST_F(ChartViews, TheTableAndTheChartShareTheSelection) {
  for (const char* name : {"throughput", "roofline"}) {
    open(name, ideal_intensity_sweep());
    QTest::mouseClick(&plot(), Qt::LeftButton, {}, mark_of(4));
    EXPECT_THAT(document.selection().measurements, ElementsAre(MeasurementId{4})) << name;
    const auto tables = view->findChildren<TableView*>();
    TableView* table =
        *std::ranges::find(tables, "Results", [](const TableView* t) { return t->table().title; });
    ASSERT_EQ(table->selected_rows().size(), 1U);
    EXPECT_EQ(table->rows_to_copy().rows[0][2].text, "64");
    table->selectRow(table->model()->rowCount() - 1);
    EXPECT_THAT(document.selection().measurements, ElementsAre(MeasurementId{9}));
  }
}

TEST_F(ChartViews, TheChoicesChangeTheChartAndNewDataForgetsThem) {
  open("impact", small_offset_study());
  choose("impact_baseline", "I64");
  EXPECT_EQ(view->tables()[0].title, "Ratios to I64");
  choose("impact_split", "El");
  EXPECT_EQ(view->tables()[0].rows.size(), 4U);
  document.reset(ideal_intensity_sweep());
  settle();
  EXPECT_EQ(view->tables()[0].title, "Ratios to F32");
}

TEST_F(ChartViews, AMedianAnswersAHover) {
  open("throughput", small_offset_study());
  view->configure({.split = "OffsetT", .metric = "time"});
  settle();
  // I64 at 2^20 takes 48 and 80 µs.
  EXPECT_EQ(plot().tooltip_at((mark_of(5) + mark_of(11)) / 2),
            "OffsetT=I64, the median of 2 results\nTime (µs): 64");
}

TEST_F(ChartViews, BoxesFillInDuringARun) {
  open("impact", {});
  document.set_live(true);
  document.append({small_offset_study()});
  EXPECT_TRUE(QTest::qWaitFor([&] { return plot().position_of(MeasurementId{11}).has_value(); }));
}

TEST_F(ChartViews, AFilterThatHidesEverythingOffersToBeCleared) {
  open("throughput", small_offset_study());
  document.set_filter(Filter("nothing"));
  settle();
  EXPECT_THAT(view->missing_data(), HasSubstr("matches the filter 'nothing'"));
  const QSignalSpy remedies(view.get(), &View::remedy_requested);
  QTest::mouseClick(view->findChild<QPushButton*>("remedy_clear_filter"), Qt::LeftButton);
  ASSERT_EQ(remedies.size(), 1);
  EXPECT_EQ(remedies[0][0].value<Remedy>(), Remedy::clear_filter);
}

TEST_F(ChartViews, OnePointAndAHugeNameDrawInsideTheAxes) {
  Dataset data = small_offset_study();
  data.measurements.resize(2);
  for (Measurement& m : data.measurements) m.benchmark = std::string(4000, 'x');
  data.measurements[1].metrics = {{&bandwidth_metric, 1e9}, {&flop_rate_metric, 1e9}};
  for (const char* name : {"impact", "throughput", "roofline"}) {
    open(name, data);
    EXPECT_TRUE(plot().axisRect()->rect().adjusted(2, 2, -2, -2).contains(mark_of(1))) << name;
    EXPECT_GT(plot().axisRect()->width(), 500) << name;
    EXPECT_THAT(plot().tooltip_at(mark_of(1)), HasSubstr(data.measurements[1].benchmark));
  }
}

TEST_F(ChartViews, AnExportedImpactChartIsWideEnoughToNameAConfigurationOfFourAxes) {
  Dataset data;
  for (const std::string value : {"1111", "2222"}) {
    for (const std::string offset : {"I32", "I64"}) {
      const Axes axes{{"OffsetT", offset},
                      {"ValueT", value},
                      {"Items", value},
                      {"MaxSegmentSize", value},
                      {"Entropy", value}};
      data.measurements.push_back(
          timed("segmented_radix_sort_pairs_descending", axes, offset == "I64" ? std::stod(value) : 1000));
    }
  }
  open("impact", data);
  EXPECT_THAT(export_bytes(*view, ExportFormat::svg),
              HasSubstr(">ValueT=2222 Items=2222 MaxSegmentSize=2222 Entropy=2222<"));
}

TEST_F(ChartViews, ACrowdIsThinnedButKeepsItsOutlierAndWhatIsSelected) {
  constexpr std::uint32_t sizes = 5100;
  Dataset data;
  for (std::uint32_t i = 0; i < sizes; ++i) {
    const std::string elements = std::to_string(i + 1);
    const double ratio = i == 77 ? 3 : 1 + i % 10 * 0.01;
    data.measurements.push_back(timed("scan", {{"OffsetT", "I32"}, {"Elements", elements}}, 1));
    data.measurements.push_back(timed("scan", {{"OffsetT", "I64"}, {"Elements", elements}}, ratio));
  }
  open("impact", data);
  EXPECT_THAT(plot().tooltip_at(mark_of(2 * 77 + 1)), HasSubstr("Elements=78"));
  EXPECT_LT(export_bytes(*view, ExportFormat::svg).size(), 100'000U);

  const MeasurementId covered{2 * sizes - 9};
  ASSERT_FALSE(plot().position_of(covered));
  document.select({.measurements = {covered}});
  settle();
  EXPECT_TRUE(plot().position_of(covered));
}

TEST_F(ChartViews, AViewThatWasHiddenCatchesUpWithTheSelection) {
  open("impact", small_offset_study());
  view->hide();
  document.select({.measurements = {MeasurementId{11}}});
  view->show();
  const auto tables = view->findChildren<TableView*>();
  const auto ratios =
      std::ranges::find(tables, "Ratios to I32", [](const TableView* t) { return t->table().title; });
  ASSERT_NE(ratios, tables.end());
  EXPECT_THAT((*ratios)->selected_rows(), ElementsAre(1));
}

TEST_F(ChartViews, InANarrowViewTheChoicesWrapAndStayWhole) {
  open("throughput", small_offset_study());
  view->resize(480, 700);
  settle();
  for (const QComboBox* box : view->findChildren<QComboBox*>()) {
    EXPECT_GE(box->width(), box->sizeHint().width()) << box->objectName().toStdString();
    EXPECT_TRUE(box->parentWidget()->rect().contains(box->geometry())) << box->objectName().toStdString();
  }
  EXPECT_EQ(view->width(), 480);
}

TEST_F(ChartViews, ATallImpactChartKeepsItsScaleInSightAsItScrolls) {
  Dataset data;
  for (int i = 0; i < 200; ++i) {
    data.measurements.push_back(
        timed("b" + std::to_string(i / 2), {{"OffsetT", i % 2 == 0 ? "I32" : "I64"}}, 1));
  }
  open("impact", data);
  const auto* scroller = view->findChild<QScrollArea*>();
  for (const int scroll : {0, 333}) {
    scroller->verticalScrollBar()->setValue(scroll);
    const QImage shown = scroller->viewport()->grab().toImage();
    EXPECT_EQ(shown.pixelColor(plot().axisRect()->left() + 2, shown.height() - 22), theme().axis) << scroll;
  }
}

TEST_F(ChartViews, ALowChartShortensItsCaptionOnlyOnScreen) {
  open("throughput", small_offset_study());
  view->configure({.split = "OffsetT", .metric = "time"});
  view->resize(320, 900);
  settle();
  const int whole = plot().heading_height(plot().width());
  const std::string picture = export_bytes(*view, ExportFormat::svg, {QSize(320, 300)});
  view->resize(320, 500);
  settle();
  EXPECT_LT(plot().heading_height(plot().width()), whole);
  EXPECT_THAT(plot().tooltip_at({30, 30}), HasSubstr("dots are single results"));
  EXPECT_EQ(export_bytes(*view, ExportFormat::svg, {QSize(320, 300)}), picture);
}

TEST_F(ChartViews, AnyDataGivesAPictureOrASentence) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    for (const char* name : {"impact", "throughput", "roofline"}) {
      open(name, random_dataset(seed, seed * 12, 10));
      if (view->missing_data().empty()) {
        EXPECT_EQ(render_image(*view, {QSize(240, 160), 1}).width(), 240);
      } else {
        EXPECT_THAT(view->missing_data(), testing::EndsWith("."));
      }
    }
  }
}

TEST(ViewList, AFileOpensOnTheViewThatSuitsIt) {
  EXPECT_EQ(best_view_name(small_offset_study()), "impact");
  EXPECT_EQ(best_view_name(ideal_intensity_sweep()), "roofline");
  EXPECT_EQ(best_view_name(random_dataset(1, 0, 5)), "timeline");
  Dataset data{.measurements = {timed("a", {{"OffsetT", "I32"}}, 1)}};
  EXPECT_EQ(best_view_name(data), "throughput");
  data.measurements[0].build = ref_label;
  EXPECT_EQ(best_view_name(data), "diff");
}

TEST_F(ChartViews, ChoicesGoIntoTheDocumentWhereAnotherViewFindsThem) {
  open("throughput", small_offset_study());
  choose("throughput_scale", "Log");
  choose("throughput_split", "Off");
  EXPECT_EQ(document.settings("throughput"), (ViewSettings{.split = "OffsetT", .is_log = true}));
  const std::string picture = export_bytes(*view, ExportFormat::svg);
  open("throughput", document.snapshot_with_settings().to_dataset());
  EXPECT_TRUE(export_bytes(*view, ExportFormat::svg) == picture);
}

TEST_F(ChartViews, SavedSettingsThatTheDataLacksGiveWayToTheDefaults) {
  for (const char* name : {"impact", "throughput"}) {
    Dataset data = small_offset_study();
    open(name, data);
    const std::string usual = view->markdown();
    data.views[name] = {
        .axis = "Gone", .baseline = "I64", .split = "Device", .metric = "joules", .benchmark = "gone"};
    open(name, data);
    EXPECT_EQ(view->markdown(), usual);
  }
}

}  // namespace
}  // namespace ks::test
