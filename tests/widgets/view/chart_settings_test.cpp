// The title, colours, font size, rows, panel and zoom of every chart, and the mouse on it.
#include <gmock/gmock.h>

#include <QTest>
#include <QXmlStreamReader>

#include "tests/support/comparison_builder.h"
#include "tests/support/datasets.h"
#include "tests/support/failures.h"
#include "tests/support/results.h"
#include "widgets/export/export.h"
#include "widgets/plots/mark_plot.h"
#include "widgets/view_list.h"

namespace ks::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ChartSettings : public testing::Test {
 protected:
  void open(std::string_view name) {
    view.reset();
    document.reset(name == "diff"     ? slower_when_large()
                   : name == "impact" ? small_offset_study()
                                      : ideal_intensity_sweep());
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
  std::string svg(const ViewSettings& settings = {}) {
    view->configure(settings);
    return export_bytes(*view, ExportFormat::svg);
  }

  Document document;
  std::unique_ptr<View> view;
};

class EveryChart : public ChartSettings, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override { open(GetParam()); }

  /// Of a mark that is well inside its axes.
  std::optional<QPointF> mark() { return plot().position_of(marked); }
  void turn_wheel(int steps) {
    const QPointF at = mark().value_or(QPointF());
    QWheelEvent event(at, at, {}, {0, 120 * steps}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&plot(), &event);
    settle();
  }
  void drag(QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mousePress(&plot(), Qt::LeftButton, modifiers, from.toPoint());
    QMouseEvent move(QEvent::MouseMove, to, to, Qt::NoButton, Qt::LeftButton, modifiers);
    QCoreApplication::sendEvent(&plot(), &move);
    QTest::mouseRelease(&plot(), Qt::LeftButton, modifiers, to.toPoint());
    settle();
  }
  std::string zoom() { return document.settings(GetParam()).zoom; }

  const MeasurementId marked{GetParam() == "diff" ? 9U : GetParam() == "impact" ? 5U : 2U};
};

TEST_P(EveryChart, TakesATitleAndColours) {
  const std::string picture = svg({.title = "Mine & <yours>", .colors = "#123456,#123456"});
  EXPECT_THAT(picture, AllOf(HasSubstr(">Mine &amp; &lt;yours&gt;<"), HasSubstr("#123456")));
  EXPECT_THAT(view->markdown(), testing::StartsWith("### Mine"));
}

TEST_P(EveryChart, GrowsWithItsFont) {
  const QSize usual = view->picture_size();
  const QImage sharp = render_image(*view, {.scale = 2});
  view->configure({.font_size = 18});
  EXPECT_EQ(view->picture_size(), usual * 2);
  const QImage large = render_image(*view, {.scale = 1});
  EXPECT_TRUE(std::equal(large.constBits(), large.constBits() + large.sizeInBytes(), sharp.constBits(),
                         sharp.constBits() + sharp.sizeInBytes()));
}

TEST_P(EveryChart, ExportsTheSameFromAWindowOfAnySize) {
  const std::string picture = svg();
  view->resize(330, 330);
  settle();
  EXPECT_TRUE(svg() == picture);
}

TEST_P(EveryChart, ZoomsPansAndReturns) {
  const std::string whole = svg();
  turn_wheel(8);
  ASSERT_NE(zoom(), "");
  const QPointF zoomed = mark().value_or(QPointF());
  drag(zoomed, zoomed + QPointF(-12, 0));
  EXPECT_NEAR(mark().value_or(QPointF()).x(), zoomed.x() - 12, 1.5);
  EXPECT_THAT(document.selection().measurements, testing::IsEmpty());
  QTest::mouseDClick(&plot(), Qt::LeftButton, {}, {3, 3});
  EXPECT_EQ(zoom(), "");
  turn_wheel(2);
  turn_wheel(-20);
  EXPECT_EQ(zoom(), "");
  EXPECT_TRUE(svg() == whole);
}

TEST_P(EveryChart, KeepsItsZoomInTheSettingsAndClipsAnSvgToIt) {
  turn_wheel(8);
  const std::string picture = svg();
  EXPECT_THAT(picture,
              AllOf(HasSubstr(">Zoomed in<"), HasSubstr("<g clip-path="), Not(HasSubstr("#020202"))));
  QXmlStreamReader reader(QByteArray::fromStdString(picture));
  while (!reader.atEnd()) reader.readNext();
  EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();

  const std::string saved = zoom();
  open(GetParam());
  EXPECT_TRUE(svg({.zoom = saved}) == picture);
  document.set_filter(Filter("-nothing"));
  EXPECT_EQ(zoom(), "");
}

TEST_P(EveryChart, SelectsWhatADragWithShiftEncloses) {
  const QPointF centre = mark().value_or(QPointF());
  drag(centre + QPointF(3, 3), centre - QPointF(3, 3), Qt::ShiftModifier);
  EXPECT_THAT(document.selection().measurements,
              AllOf(testing::Contains(marked), testing::SizeIs(testing::Le(2))));
}

TEST_P(EveryChart, DrawsAnyZoomWithFiniteCoordinates) {
  for (const char* range : {"-1e300:1e300", "0:1e-300", "-5:-4", "1e15:2e15", "1:1.0000000001"}) {
    std::string ranges;
    for (const std::string& axis : plot().zoom_axis_names()) ranges += axis + "=" + range + ",";
    const std::string picture = svg({.zoom = ranges});
    for (const char* fault : {"nan", "inf"}) EXPECT_EQ(picture.find(fault), std::string::npos) << range;
    settle();
  }
}

INSTANTIATE_TEST_SUITE_P(Views, EveryChart, testing::Values("impact", "diff", "throughput", "roofline"),
                         [](const auto& info) { return info.param; });

TEST_F(ChartSettings, TheWorstRowsOfADiffStandAloneUnderTheSidesNames) {
  open("diff");
  Dataset data;
  for (const auto& [name, change] : {std::pair("a", 0.3), {"b", -0.9}, {"c", 0.1}, {"d", 0.2}, {"e", 0.0}})
    add_summary_pair(data, {{"N", name}}, change);
  document.reset(data);
  const std::string picture = svg({.ref_name = "main", .cmp_name = "PR", .top = 2});
  EXPECT_THAT(picture, AllOf(HasSubstr("The worst 2 of 5 rows"), HasSubstr("5 rows: 3 slower"),
                             HasSubstr("main time → PR time"), HasSubstr("PR (Cmp) against main (Ref)"),
                             Not(HasSubstr("N=b")), Not(HasSubstr("N=c"))));
  EXPECT_LT(picture.find(">N=a<"), picture.find(">N=d<"));
  EXPECT_EQ(view->tables().front().rows.size(), 5U);
  EXPECT_THAT(view->markdown(), HasSubstr("against main"));
}

TEST_F(ChartSettings, TheTimelineTakesATitleToo) {
  document.reset(random_dataset(1, 0, 5));
  view = find_view("timeline").create(document);
  EXPECT_THAT(svg({.title = "Mine"}), HasSubstr(">Mine<"));
}

TEST_F(ChartSettings, OnePanelIsDrawnAloneAndAsVectors) {
  open("diff");
  EXPECT_THAT(svg({.panel = "heat"}),
              AllOf(HasSubstr("Change by"), Not(HasSubstr("interval<")), Not(HasSubstr("<image"))));
  EXPECT_THAT(svg({.panel = "sorted"}), AllOf(HasSubstr("takes more time"), Not(HasSubstr("Change by"))));
  open("impact");
  EXPECT_THAT(svg(), HasSubstr(">median<"));
  EXPECT_THAT(svg({.panel = "boxes"}), Not(HasSubstr(">median<")));
}

TEST_F(ChartSettings, ASettingThatCannotBeReadIsRefusedWhenAskedForAndIgnoredWhenSaved) {
  open("diff");
  const auto refusal = [&](const ViewSettings& settings) {
    return message_thrown_by([&] { view->configure(settings); });
  };
  EXPECT_THAT(refusal({.panel = "pie"}), HasSubstr("rows, sorted and heat"));
  EXPECT_THAT(refusal({.colors = "slower=rouge"}), HasSubstr("'rouge' is not a colour"));
  EXPECT_THAT(refusal({.zoom = "x=1:2"}), HasSubstr("rows.x"));
  EXPECT_THAT(refusal({.zoom = "rows.x=2:1"}), HasSubstr("not a rising range"));
  const std::string usual = svg();
  document.set_settings("diff", {.colors = "rouge", .panel = "pie", .zoom = "?"});
  EXPECT_TRUE(export_bytes(*view, ExportFormat::svg) == usual);
}

TEST_F(ChartSettings, AnotherAxisDropsTheZoomAndKeepsTheTitle) {
  open("impact");
  view->configure({.title = "Mine", .zoom = "x=1:1.1"});
  view->configure({.baseline = "I64"});
  EXPECT_EQ(document.settings("impact"), (ViewSettings{.baseline = "I64", .title = "Mine"}));
}

TEST_F(ChartSettings, AClickOnTheLegendSelectsItsRows) {
  open("diff");
  QTest::mouseClick(&plot(), Qt::LeftButton, {}, {40, plot().heading_height(plot().width()) - 9});
  EXPECT_EQ(document.selection().measurements.size(), 32U);
}

TEST_F(ChartSettings, ALegendOfManySeriesCountsThoseThatHaveNoRoom) {
  open("throughput");
  Dataset data;
  for (int i = 0; i < 500; ++i)
    data.measurements.push_back(timed("b" + std::to_string(i / 2), {{"N", i % 2 == 0 ? "1" : "2"}}, 1 + i));
  document.reset(data);
  const std::string picture = svg({.axis = "N"});
  int named = 0;
  while (picture.find(">b" + std::to_string(named) + "<") != std::string::npos) ++named;
  EXPECT_GT(named, 50);
  EXPECT_THAT(picture, HasSubstr(">and " + std::to_string(250 - named) + " more<"));
}

TEST(ColorChoice, GoesByPositionOrByName) {
  const std::vector<ColorKey> keys{
      {"OffsetT=U32", Qt::black}, {"OffsetT=I64", Qt::black}, {"scan, I8", Qt::black}};
  const std::string text =
      add_color(add_color("i64=red,lime", {"scan, I8", Qt::white}), {"scan, I8", Qt::blue});
  EXPECT_EQ(text, "i64=red,lime,scan I8=#0000ff");
  const auto chosen = with_colors(keys, parse_colors(text));
  EXPECT_EQ(chosen[0].color, Qt::green);
  EXPECT_EQ(chosen[1].color, Qt::red);
  EXPECT_EQ(chosen[2].color, Qt::blue);
}

}  // namespace
}  // namespace ks::test
