#include <gmock/gmock.h>

#include <random>

#include "engine/analysis/timeline/sketch.h"
#include "tests/widgets/timeline/timeline_fixture.h"
#include "widgets/export/export.h"
#include "widgets/timeline/painting/bar_painter.h"

namespace ks {
namespace {

class TimelineDrawing : public test::TimelineFixture {
 protected:
  /// How many pixels of a column within a counter's band are coloured, as a share of the band.
  double filled_share(Counter counter, int x) {
    const Scene scene = canvas().scene();
    const QRect rect = scene.band_rect(*std::ranges::find(scene.layout.bands(), counter, &Band::counter));
    const QImage image = canvas().grab().toImage();
    int filled = 0;
    for (int y = rect.top(); y <= rect.bottom(); ++y)
      filled += image.pixelColor(x, y).saturation() > 100 ? 1 : 0;
    return static_cast<double>(filled) / rect.height();
  }
};

TEST_F(TimelineDrawing, ALoneMicrosecondKernelShowsInAnHour) {
  constexpr Nanoseconds hour = 3'600'000'000'000;
  Dataset data;
  test::add_dispatch(data, "lone", start + hour / 3, start + hour / 3 + 1000, {.queue = "stream 2"});
  for (Nanoseconds i = 0; i < 5000; ++i)
    test::add_dispatch(data, "k", start + i * (hour / 5000), start + (i + 1) * (hour / 5000));
  show(std::move(data));
  EXPECT_EQ(color_of_row(0), theme().series_color(0));
  click(on_row(0) + QPoint(3, 0));
  EXPECT_EQ(document_.selection().dispatch, 0U);
}

TEST_F(TimelineDrawing, ATraceOfOneInstantIsDrawn) {
  Dataset data;
  test::add_dispatch(data, "instant", start, start);
  show(std::move(data));
  EXPECT_EQ(color_of_row(0), theme().series_color(0));
  EXPECT_THAT(view_.findings().front(), testing::StartsWith("1 dispatch of 1 kernel"));
}

TEST_F(TimelineDrawing, OnlyASweepsFindingsSayThatItsIdleTimeIsNotAllIdle) {
  const auto caveat = testing::Contains(testing::HasSubstr("traces one sample of each configuration"));
  show(test::steady_trace(3));
  EXPECT_THAT(view_.findings(), testing::Not(caveat));
  Dataset sweep{.measurements = {{.benchmark = "scan"}}};
  test::add_dispatch(sweep, "scan", start, start + 1000, {.measurement = MeasurementId{0}});
  show(std::move(sweep));
  EXPECT_THAT(view_.findings(), caveat);
}

TEST_F(TimelineDrawing, WithNoDispatchesItSaysWhatItNeeds) {
  show({});
  EXPECT_THAT(view_.missing_data(), testing::HasSubstr("needs kernel timestamps"));
  EXPECT_TRUE(child<QWidget>("remedy_open_file").isVisibleTo(&view_));
}

TEST_F(TimelineDrawing, ASparseSweepShowsItsUtilizationWhileBusy) {
  Dataset data;
  data.devices = {{.name = "GPU 0", .peak_bytes_per_s = 2e12}};
  test::add_dispatch(data, "quarter", start, start + 10'000, {.bytes = 5'000'000});
  test::add_dispatch(data, "three quarters", start + 20'000'000'000, start + 20'000'010'000,
                     {.bytes = 15'000'000});
  show(std::move(data));
  EXPECT_NEAR(filled_share(Counter::bandwidth, on_row(0).x()), 0.25, 0.05);
  EXPECT_NEAR(filled_share(Counter::bandwidth, on_row(1).x()), 0.75, 0.05);
}

TEST_F(TimelineDrawing, VectorPicturesOfADenseTraceAreSmallAndHoldNoBitmap) {
  Dataset data;
  std::mt19937 random(3);
  for (Nanoseconds i = 0; i < 40'000; ++i) {
    test::add_dispatch(data, "k" + std::to_string(random() % 30), i * 10, i * 10 + 9,
                       {.queue = std::to_string(random() % 40)});
  }
  document_.reset(std::move(data));
  const std::string svg = export_bytes(view_, ExportFormat::svg);
  EXPECT_LT(svg.size(), 400'000U);
  EXPECT_THAT(svg, testing::AllOf(testing::HasSubstr("Dispatch timeline of GPU 0"),
                                  testing::Not(testing::HasSubstr("<image"))));
  const std::string pdf = export_bytes(view_, ExportFormat::pdf);
  EXPECT_LT(pdf.size(), 150'000U);
  EXPECT_EQ(pdf.find("/Subtype /Image"), std::string::npos);
}

TEST_F(TimelineDrawing, ANameThatLooksLikeAFormulaOrMarkupStaysTextInExports) {
  Dataset data;
  test::add_dispatch(data, "=1+1", 0, 20);
  test::add_dispatch(data, "<script>x</script>", 20, 30);
  document_.reset(std::move(data));
  EXPECT_THAT(export_bytes(view_, ExportFormat::csv), testing::HasSubstr("\n'=1+1,"));
  EXPECT_THAT(export_bytes(view_, ExportFormat::svg), testing::HasSubstr("&lt;script&gt;x"));
}

TEST(JoinedBars, ACrowdIsJoinedAndALoneBarKeepsItsPlace) {
  std::vector<Bar> bars;
  for (int x = 0; x < 600; x += 2) bars.push_back({x, x + 1, 10, static_cast<QRgb>(x)});
  bars.push_back({900, 901, 10, 7});
  const auto joined = joined_bars(bars, 40);
  EXPECT_LE(joined.size(), 40U);
  EXPECT_EQ(joined.front().left, 0);
  EXPECT_THAT(joined.back(), testing::FieldsAre(900, 901, 10, 7));
}

TEST_F(TimelineDrawing, TheSketchOfAFewKernelsIsThePictureThatFollowsIt) {
  Dataset data;
  test::add_dispatch(data, "first", start, start + 1000, {.bytes = 4096});
  test::add_dispatch(data, "beside", start + 500, start + 3000);
  test::add_dispatch(data, "late", start + 8000, start + 9000, {.queued = start + 7000});
  test::add_dispatch(data, "upload", start, start + 700, {.activity = Activity::copy, .bytes = 512});
  Dataset outline;
  outline.dispatches.names = data.dispatches.names;
  outline.dispatches.lanes = data.dispatches.lanes;
  const auto picture = [&] {
    QApplication::processEvents();
    return view_.grab(QRect(canvas().mapTo(&view_, QPoint()), canvas().size())).toImage();
  };
  show({});
  view_.begin_preview(std::make_shared<TimelineSketch>(outline, sketch_tracks(data), 4));
  const QImage sketched = picture();
  view_.end_preview();
  show(data);
  ASSERT_TRUE(child<QWidget>("timeline_sketch").isHidden());
  EXPECT_TRUE(picture() == sketched);
}

}  // namespace
}  // namespace ks
