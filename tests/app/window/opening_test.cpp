#include <sys/stat.h>

#include <QComboBox>
#include <QDeadlineTimer>
#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QTabWidget>

#include "app/window/common/path_text.h"
#include "engine/analysis/timeline/sketch.h"
#include "engine/store/sketch_table.h"
#include "engine/store/store.h"
#include "tests/app/window/window_test.h"
#include "tests/support/late_host_trace.h"
#include "tests/support/paths.h"
#include "tests/support/trace_builder.h"

namespace ks::test {
namespace {

/// Three kernels, beginning 0, 1 and 2 ms into the trace.
constexpr const char* three_kernel_trace =
    "Index,KernelName,gpu-id,queue-id,DispatchNs,BeginNs,EndNs,CompleteNs\n"
    "0,first,0,0,4000,5000,6000,7000\n"
    "1,second,0,0,1004000,1005000,1006000,1007000\n"
    "2,third,0,0,2004000,2005000,2006000,2007000\n";

class Opening : public WindowTest {
 protected:
  std::filesystem::path file_with(const std::string& name, const std::string& content) {
    write_file(path(name), content);
    return path(name);
  }

  Qt::DropAction drop(const std::filesystem::path& file, Qt::KeyboardModifiers modifiers = {}) {
    QMimeData content;
    content.setUrls({QUrl::fromLocalFile(path_text(file))});
    const Qt::DropActions offered = Qt::CopyAction | Qt::MoveAction;
    QDragEnterEvent enter({700, 400}, offered, &content, Qt::LeftButton, modifiers);
    QApplication::sendEvent(&window(), &enter);
    QDropEvent release({700, 400}, offered, &content, Qt::LeftButton, modifiers);
    QApplication::sendEvent(&window(), &release);
    return release.dropAction();
  }
};

TEST_F(Opening, AStudyOfOffsetTypesOpensOnTheImpactView) {
  save_dataset(offset_results(), path("study.kscope"));
  EXPECT_TRUE(visible("welcome"));
  open_file(path("study.kscope"));
  wait_for_rows(8);
  EXPECT_FALSE(visible("welcome"));
  EXPECT_EQ(current_view(), "impact");
  EXPECT_THAT(label("status_summary"), HasSubstr("8 measurements"));
}

TEST_F(Opening, ATraceOpensOnTheTimeline) {
  open_file(file_with("trace.csv", three_kernel_trace));
  EXPECT_TRUE(visible("view_timeline"));
  EXPECT_FALSE(visible("results"));
}

TEST_F(Opening, TwoTracesAreComparedInTheWaterfallAboveTheirTimeline) {
  click("welcome_compare");
  type("ref_file", path_text(file_with("before.json", late_host_trace(20))));
  type("cmp_file", path_text(file_with("after.json", late_host_trace(40))));
  click("compare");
  auto& waterfall = find<View>("view_waterfall");
  waterfall.settle();
  EXPECT_THAT(waterfall.findings().at(0), HasSubstr("Kernel time rose from 2.00 ms to 4.00 ms"));
  EXPECT_TRUE(visible("view_timeline"));
}

TEST_F(Opening, OneClickShowsTheBundledRecording) {
  click("welcome_demo");
  find("view_impact");
  EXPECT_THAT(label("status_summary"), HasSubstr("H200"));
}

TEST_F(Opening, APastedTableIsShown) {
  paste(nvbench_table_text());
  wait_for_rows(4);
  EXPECT_THAT(column("T"), ElementsAre("I32", "I32", "F64", "F64"));
  EXPECT_THAT(column("Time"), ElementsAre("10.00 µs", "20.00 µs", "40.00 µs", "80.00 µs"));
}

TEST_F(Opening, AnEmptyClipboardIsExplained) {
  click("welcome_paste");
  EXPECT_THAT(notice("error"), HasSubstr("nothing to paste"));
}

TEST_F(Opening, UnreadableTextLeavesTheOpenDataAlone) {
  paste(nvbench_table_text());
  wait_for_rows(4);
  paste("Dear reviewer, there is no table here.");
  EXPECT_THAT(notice("error"), HasSubstr("pasted text"));
  EXPECT_EQ(column("T").size(), 4);
}

TEST_F(Opening, ADroppedFileIsCopiedAndNeverMoved) {
  EXPECT_EQ(drop(file_with("a.md", nvbench_table_text()), Qt::ShiftModifier), Qt::CopyAction);
  wait_for_rows(4);
}

TEST_F(Opening, AddedFilesAreOverlaid) {
  save_dataset(offset_results(), path("study.kscope"));
  paste(nvbench_table_text());
  wait_for_rows(4);
  drop(path("study.kscope"), Qt::ControlModifier);
  wait_for_rows(12);
}

TEST_F(Opening, TwoFilesAreComparedInTheDiffView) {
  click("welcome_compare");
  type("ref_file", path_text(file_with("before.md", nvbench_table_text())));
  type("cmp_file", path_text(file_with("after.md", nvbench_table_text(1.5))));
  click("compare");
  auto& diff = find<View>("view_diff");
  diff.settle();
  EXPECT_THAT(diff.findings().at(0), HasSubstr("4 slower"));
  EXPECT_THAT(title(), HasSubstr("after.md against before.md"));
}

TEST_F(Opening, ASkippedRowIsShownWithItsLine) {
  open_file(
      file_with("trace.csv", three_kernel_trace + std::string("3,backwards,0,0,9,3000000,2999000,9\n")));
  EXPECT_THAT(notice("warnings"), HasSubstr("trace.csv:5"));
  click("show_warnings");
  EXPECT_THAT(column("Line", "warnings"), ElementsAre("5"));
}

TEST_F(Opening, ATimeWindowIsLoadedOnRequest) {
  open_file(file_with("trace.csv", three_kernel_trace));
  press(Qt::Key_J, Qt::ControlModifier);
  find<QTabWidget>("details").setCurrentIndex(1);
  type("load_from", "soon");
  click("reload");
  EXPECT_THAT(notice("error"), HasSubstr("'soon' is not a time"));
  type("load_from", "0.5ms");
  type("load_to", "1.5ms");
  click("reload");
  wait_until([&] { return data().dispatches.size() == 1; }, "one dispatch");
  EXPECT_EQ(data().dispatches.names[data().dispatches[0].name], "second");
}

TEST_F(Opening, AnAssumedUnitCanBeCorrected) {
  KS_SKIP_WITHOUT_SAMPLES();
  const auto total_s = [&] {
    double sum = 0;
    for (const Measurement& measurement : data().measurements) sum += measurement.time_s.value_or(0);
    return sum;
  };
  open_file(sample_path("h100-offset-types.txt"));
  EXPECT_NEAR(total_s(), 1.197264992, 1e-6);
  click("show_warnings");
  EXPECT_THAT(column("Line", "warnings"), testing::IsSupersetOf({"303", "514"}));
  QTest::keyClicks(&find<QComboBox>("time_unit"), "ms");
  click("reload");
  wait_until([&] { return total_s() > 2; }, "the reload");
  EXPECT_NEAR(total_s(), 1197.264992, 1e-3);
}

TEST_F(Opening, ALaterFileWinsOverOneThatIsStillLoading) {
  ASSERT_EQ(mkfifo(path("slow").c_str(), 0600), 0);
  QFile writer(path_text(path("slow")));
  ASSERT_TRUE(writer.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
  writer.write(three_kernel_trace);
  drop(path("slow"));
  find("loading");
  paste(nvbench_table_text());
  writer.close();
  wait_for_rows(4);
  QTest::qWait(200);
  EXPECT_TRUE(data().dispatches.empty());
}

TEST_F(Opening, LoadingCanBeCancelled) {
  ASSERT_EQ(mkfifo(path("slow").c_str(), 0600), 0);
  QFile writer(path_text(path("slow")));
  ASSERT_TRUE(writer.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
  drop(path("slow"));
  click("cancel_task");
  QTest::qWait(200);
  EXPECT_FALSE(visible("loading"));
  EXPECT_FALSE(visible("notice_error"));
  EXPECT_TRUE(visible("welcome"));
}

class OpeningWithASketch : public Opening, public QObject {
 protected:
  void drop_sketched_trace(const std::string& edit_sql) {
    const Dataset trace = steady_trace(30'000);
    save_dataset(trace, path("long.kscope"));
    {
      auto database = sqlite::Database::open_for_writing(path("long.kscope"));
      store::write_sketch(database, sketch_for_saving(trace));
      database.execute(edit_sql);
    }
    window().findChild<QWidget*>("timeline_sketch")->installEventFilter(this);
    drop(path("long.kscope"));
    // No timer runs meanwhile, so the end of so short a read cannot overtake its sketch.
    for (const QDeadlineTimer patience(10'000); !was_shown_before_the_data_ && !patience.hasExpired();)
      QCoreApplication::sendPostedEvents();
  }

  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    was_shown_before_the_data_ |= event->type() == QEvent::Show && data().dispatches.empty();
    return false;
  }

  bool was_shown_before_the_data_ = false;
};

TEST_F(OpeningWithASketch, ItShowsUntilTheDispatchesCanBeDrawn) {
  drop_sketched_trace("");
  wait_until([&] { return data().dispatches.size() == 30'000 && !visible("timeline_sketch"); },
             "the timeline");
  EXPECT_TRUE(was_shown_before_the_data_);
  EXPECT_TRUE(visible("timeline_canvas"));
  EXPECT_FALSE(visible("results"));
}

TEST_F(OpeningWithASketch, AFailureBringsBackWhatWasOpen) {
  paste(nvbench_table_text());
  wait_for_rows(4);
  const std::string view = current_view();
  drop_sketched_trace("UPDATE dispatch_blocks SET first_id = 7 WHERE first_id = 1");
  EXPECT_THAT(notice("error"), HasSubstr("damaged"));
  EXPECT_TRUE(was_shown_before_the_data_);
  EXPECT_EQ(current_view(), view);
  EXPECT_EQ(column("T").size(), 4U);
  wait_until([&] { return window().findChild<QWidget*>("timeline_sketch")->isHidden(); }, "the sketch to go");
}

TEST_F(Opening, MarkupInAFileNameStaysText) {
  drop(path("<b>gone.csv"));
  EXPECT_THAT(notice("error"), HasSubstr("<b>gone.csv"));
  EXPECT_EQ(find<QLabel>("notice_text").textFormat(), Qt::PlainText);
}

TEST_F(Opening, TheNextWindowOffersRecentFiles) {
  open_file(file_with("a.md", nvbench_table_text()));
  start_window();
  EXPECT_EQ(find("recent_file").accessibleName(), "a.md");
  click("recent_file");
  wait_for_rows(4);
}

}  // namespace
}  // namespace ks::test
