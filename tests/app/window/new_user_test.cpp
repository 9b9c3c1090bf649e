// What a new user does first, on a laptop's screen and on a monitor. With KERNELSCOPE_PICTURES set to a
// folder, each test leaves pictures of the window there.
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QTableView>

#include "app/window/common/path_text.h"
#include "app/window/files/source.h"
#include "engine/store/store.h"
#include "tests/app/window/window_test.h"
#include "tests/support/comparison_builder.h"
#include "tests/support/paths.h"
#include "widgets/plots/mark_plot.h"
#include "widgets/tables/table_view.h"
#include "widgets/view/view.h"

namespace ks::test {
namespace {

class NewUser : public WindowTest, public testing::WithParamInterface<QSize> {
 protected:
  void SetUp() override {
    WindowTest::SetUp();
    // A title bar and a desktop's panel take the rest.
    window().resize(GetParam() - QSize(0, 60));
  }

  View& settled(const std::string& name) {
    auto& view = find<View>(QString::fromStdString("view_" + name));
    view.settle();
    QTest::qWait(100);
    return view;
  }

  void keep(const QImage& picture, const QString& name) {
    const QString folder = qEnvironmentVariable("KERNELSCOPE_PICTURES");
    if (!folder.isEmpty()) picture.save(QString("%1/%2-%3.png").arg(folder, name).arg(GetParam().width()));
  }
  void keep_window(const QString& name) { keep(window().grab().toImage(), name); }

  void open_recording() {
    window().findChild<QAction*>("action_open_demo")->trigger();
    wait_until([&] { return !data().empty(); }, "the recording");
  }
};

TEST_P(NewUser, SeesEveryAlgorithmOfTheBundledRecording) {
  open_recording();
  const auto* scroller = settled("impact").findChild<QScrollArea*>();
  keep_window("recording");
  EXPECT_EQ(scroller->verticalScrollBar()->maximum(), 0);
  EXPECT_FALSE(visible("view_timeline"));
  press(Qt::Key_T, Qt::ControlModifier);
  EXPECT_TRUE(visible("view_timeline"));
}

TEST_P(NewUser, SeesACauseAndMeasuredBandwidthInOneClick) {
  find("welcome");
  keep_window("welcome");
  click("welcome_why");
  wait_until([&] { return !window().session().document().selection().measurements.empty(); }, "a row");
  const View& view = settled("explain");
  settled("timeline");
  keep_window("why");
  EXPECT_THAT(view.findings(), testing::Contains(HasSubstr("Likeliest cause")));
  EXPECT_THAT(to_text(view.tables().front()), HasSubstr("DRAM bytes, sampled"));
  EXPECT_TRUE(visible("view_timeline"));
}

TEST_P(NewUser, SelectsARowAndTheChartHoldsStill) {
  const std::filesystem::path sample = sample_path("h100-scan-by-key.txt");
  if (!exists(sample)) save_dataset(slower_when_large(), path("diff.kscope"));
  open_file(exists(sample) ? sample : path("diff.kscope"));
  settled("diff");
  const auto& chart = find<Plot>("diff_chart");
  const QRect before(chart.mapToGlobal(QPoint()), chart.size());
  keep_window("diff");
  find<QTableView>("diff_table").selectRow(0);
  settled("diff");
  keep_window("diff-selected");
  EXPECT_TRUE(visible("diff_distributions"));
  EXPECT_EQ(QRect(chart.mapToGlobal(QPoint()), chart.size()), before);
  EXPECT_GE(chart.height(), 360);
}

TEST_P(NewUser, SeesTheResultsOfAPasteOnce) {
  const std::filesystem::path sample = sample_path("hipblas-her.txt");
  paste(exists(sample) ? read_file(sample) : nvbench_table_text());
  const View& view = settled("throughput");
  keep_window("results");
  const bool has_own_table = std::ranges::any_of(view.findChildren<TableView*>(), [](const TableView* table) {
    return !table->viewport()->visibleRegion().isEmpty();
  });
  EXPECT_NE(has_own_table, visible("results") != nullptr);
}

TEST_P(NewUser, MakesATitledSlideOfTheTenWorstRows) {
  const std::filesystem::path sample = sample_path("h100-scan-by-key.txt");
  if (!exists(sample)) GTEST_SKIP() << "needs the samples";
  paste(read_file(sample));
  settled("diff");
  press(Qt::Key_E, Qt::ControlModifier);
  QTest::keyClicks(&find("export_title"), "ScanByKey is up to 12% slower on the H100");
  press(Qt::Key_Tab);
  QTest::keyClicks(QApplication::activeModalWidget()->focusWidget(), "10");
  find<QComboBox>("export_preset").setCurrentText("Slide, 16:9");
  wait_until([&] { return !find<QLabel>("export_preview").pixmap().isNull(); }, "the preview");
  keep(QApplication::activeModalWidget()->grab().toImage(), "dialog");
  EXPECT_TRUE(window().rect().contains(QApplication::activeModalWidget()->rect()));
  click("to_file");
  choose_path(path("slide.png"));
  wait_until([&] { return exists(path("slide.png")); }, "the slide");
  const QImage slide(path_text(path("slide.png")));
  keep(slide, "slide");
  keep_window("after-slide");
  EXPECT_EQ(slide.size(), QSize(2560, 1440));
  EXPECT_EQ(window().session().document().settings("diff").top, 10);
}

TEST_P(NewUser, SetsAPastedStudyBesideTheBundledOne) {
  const std::filesystem::path sample = sample_path("h100-offset-types.txt");
  if (!exists(sample)) GTEST_SKIP() << "needs the samples";
  open_recording();
  QApplication::clipboard()->setText(QString::fromStdString(read_file(sample)));
  press(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
  wait_until([&] { return data().devices.size() == 2; }, "the second device");
  const View& view = settled("impact");
  keep_window("overlay");
  EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
  // Five algorithms on two devices, each with three offset types. The last is select_if, of which the paste
  // has 32 rows.
  const Table ratios = view.tables().front();
  ASSERT_EQ(ratios.rows.size(), 30U);
  const auto start_of = [&](std::size_t row) {
    return std::vector{ratios.rows[row][0].text, ratios.rows[row][1].text, ratios.rows[row][2].text,
                       ratios.rows[row][3].text};
  };
  EXPECT_THAT(start_of(25), ElementsAre("select_if", "NVIDIA H100", "I64", "32"));
  EXPECT_THAT(start_of(28), ElementsAre("select_if", "NVIDIA H200", "I64", "32"));
  EXPECT_EQ(ratios.rows[25][6].text, "1.1995");
  find<QComboBox>("impact_configurations").setCurrentText("All");
  EXPECT_EQ(settled("impact").tables().front().rows.size(), 48U);
  find<QComboBox>("impact_split").setCurrentText("Nothing");
  EXPECT_EQ(settled("impact").tables().front().rows.size(), 33U);
}

TEST_P(NewUser, GivesARooflineItsRoof) {
  paste("N,hipblas-Gflops,hipblas-GB/s,hipblas-us\n2048,800,800,20\n4096,1000,1000,64\n");
  wait_until([&] { return !data().empty(); }, "the paste");
  window().findChild<QAction*>("action_view_roofline")->trigger();
  EXPECT_THAT(settled("roofline").findings(), testing::Contains(HasSubstr("There is no roof")));
  keep_window("no-roof");
  click("remedy_describe_device");
  type("peak_bandwidth", "2000GB/s");
  press(Qt::Key_Return);
  EXPECT_THAT(settled("roofline").findings(), testing::Contains(HasSubstr("50% of the memory roof")));
  keep_window("roof");
  EXPECT_FALSE(visible("remedy_describe_device"));
}

INSTANTIATE_TEST_SUITE_P(Screens, NewUser, testing::Values(QSize(1366, 768), QSize(1920, 1080)),
                         [](const auto& info) { return std::to_string(info.param.width()); });

}  // namespace
}  // namespace ks::test
