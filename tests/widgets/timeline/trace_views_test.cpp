#include <gmock/gmock.h>

#include <QLabel>
#include <QTest>

#include "engine/analysis/compare/pairing.h"
#include "tests/support/trace_script.h"
#include "widgets/bars/bar_plot.h"
#include "widgets/timeline/hit_test.h"
#include "widgets/timeline/timeline_canvas.h"
#include "widgets/timeline/timeline_view.h"
#include "widgets/view_list.h"

namespace ks::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Dataset stalled_trace(Nanoseconds attention) {
  return TraceScript()
      .run("gemm", 100'000, {.operators = {"aten::mm"}})
      .stall("next_batch", 500'000)
      .run("softmax", attention, {.operators = {"attention"}})
      .data;
}

class TraceViews : public testing::Test {
 protected:
  void open(std::string_view name, Dataset data) {
    document_.reset(std::move(data));
    view_ = find_view(name).create(document_);
    view_->resize(1200, 800);
    view_->show();
    settle();
  }
  void settle() {
    view_->settle();
    QCoreApplication::processEvents();
  }
  TimelineCanvas& canvas() { return static_cast<TimelineView&>(*view_).canvas(); }
  std::string details() { return view_->findChild<QLabel*>("timeline_dispatch")->text().toStdString(); }

  Document document_;
  std::unique_ptr<View> view_;
};

TEST_F(TraceViews, AClickOnAGapSaysWhatTheHostWasDoing) {
  open("timeline", stalled_trace(400'000));
  const Scene scene = canvas().scene();
  QTest::mouseClick(&canvas(), Qt::LeftButton, {},
                    {scene.x_at(300'000), scene.band_rect(scene.layout.bands().front()).center().y()});
  EXPECT_THAT(details(), HasSubstr("it spent 500.0 µs in next_batch before it launched softmax"));
}

TEST_F(TraceViews, AClickOnAnOperatorSelectsItsKernel) {
  open("timeline", stalled_trace(400'000));
  canvas().zoom_to({599'990, 600'020});
  const Scene scene = canvas().scene();
  const QPoint on_operator = scene.of_host().dispatch_rect(3).center();
  EXPECT_THAT(describe_hit(scene, hit_test(scene, on_operator), on_operator),
              testing::StartsWith("attention\n10 ns"));
  QTest::mouseClick(&canvas(), Qt::LeftButton, {}, on_operator);
  EXPECT_EQ(document_.selection().dispatch, 1U);
  EXPECT_THAT(details(), HasSubstr("launched by cudaLaunchKernel in attention"));
}

TEST_F(TraceViews, TheStatisticsGroupByOperator) {
  open("timeline", stalled_trace(400'000));
  view_->configure({.split = "operator"});
  settle();
  EXPECT_EQ(view_->tables().at(0).rows.at(0).at(0).text, "attention");
}

TEST_F(TraceViews, RefLiesAboveCmpAndEachHostFoldsOnItsOwn) {
  open("timeline", pair_datasets(stalled_trace(400'000), stalled_trace(800'000)));
  const auto headings = [&] {
    std::vector<std::string> names;
    const Scene scene = canvas().scene();
    for (const Band& band : scene.layout.bands()) {
      if (band.is_heading())
        names.push_back(band_label(band, scene.of(band).index, scene.of(band).table()) +
                        (band.is_collapsed ? " folded" : ""));
    }
    return names;
  };
  canvas().toggle_device(Band{.device = 0, .is_host = true}.collapse_key());
  EXPECT_THAT(headings(), ElementsAre("Ref GPU 0", "Cmp GPU 0", "Ref Host folded", "Cmp Host"));
}

TEST_F(TraceViews, TwoTracesOpenOnTheWaterfallWhoseBarsSelectTheirKernel) {
  const Dataset paired = pair_datasets(stalled_trace(400'000), stalled_trace(800'000));
  open(best_view_name(paired), paired);
  EXPECT_THAT(view_->findings().at(0), HasSubstr("rose from 500.0 µs to 900.0 µs"));
  auto* plot = view_->findChild<MarkPlot*>();
  plot->replot();
  const QPoint first_kernel(plot->width() / 2, qRound(plot->yAxis->coordToPixel(1)));
  EXPECT_THAT(plot->tooltip_at(first_kernel), HasSubstr("softmax: +400.0 µs"));
  QTest::mouseClick(plot, Qt::LeftButton, {}, first_kernel);
  ASSERT_EQ(document_.selection().measurements.size(), 2U);
  EXPECT_EQ(paired.measurements[index_of(document_.selection().measurements[0])].benchmark, "softmax");
}

TEST_F(TraceViews, TheBreakdownLeadsToTheKernelAfterTheLongestGap) {
  open("breakdown", stalled_trace(400'000));
  EXPECT_THAT(view_->findings(), Contains(HasSubstr("in next_batch")));
  auto* plot = view_->findChild<MarkPlot*>();
  plot->replot();
  QTest::mouseClick(plot, Qt::LeftButton, {}, plot->axisRect()->rect().center());
  EXPECT_EQ(document_.selection().dispatch, 1U);
  document_.reset({});
  settle();
  EXPECT_THAT(view_->missing_data(), HasSubstr("needs a trace"));
}

}  // namespace
}  // namespace ks::test
