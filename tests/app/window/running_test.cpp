#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <csignal>

#include "app/window/common/path_text.h"
#include "app/window/run/device_picker.h"
#include "engine/catalog/catalog.h"
#include "engine/store/store.h"
#include "tests/app/window/window_test.h"
#include "widgets/view/view.h"

namespace ks::test {
namespace {

class Running : public WindowTest {
 protected:
  static constexpr int long_sweep_sizes = 2000;

  void SetUp() override {
    WindowTest::SetUp();
    choose_cpu();
  }

  void choose_cpu() {
    wait_until([&] { return !window().findChild<DevicePicker*>()->is_looking(); }, "the devices");
    QTest::keyClick(&find("device"), Qt::Key_End);
    QTest::keyClicks(&find("device"), "CPU");
  }

  void tick_only(const QString& workload) {
    click("tick_none");
    auto& list = find<QListWidget>("workloads");
    QListWidgetItem* item = list.findItems(workload, Qt::MatchExactly).at(0);
    list.scrollToItem(item);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item).center());
  }

  /// Two offset types at each size.
  void fill_copy_sweep(const QString& sizes = "2^12, 2^16") {
    tick_only("copy");
    type("axis_T", "I32");
    type("axis_OffsetT", "I32, I64");
    type("axis_Elements", sizes);
  }

  void start_long_sweep() {
    fill_copy_sweep(QString("50001:%1").arg(50'000 + long_sweep_sizes));
    click("run");
    wait_until([&] { return !data().measurements.empty(); }, "the first result");
    EXPECT_THAT(find("view_notices").accessibleDescription().toStdString(), HasSubstr("Run in progress"));
  }

  void wait_for_summary(const std::string& part) {
    wait_until([&] { return label("sweep_summary").find(part) != std::string::npos; }, part);
  }

  void wait_for_end() {
    wait_until([&] { return !window().session().document().is_live(); }, "the end of the run");
  }

  void run_small_sweep() {
    fill_copy_sweep();
    click("run");
    wait_for_end();
    wait_for_rows(4);
  }

  void add_source(const std::string& name, const std::string& text) {
    write_file(path(name), text);
    click("add_source");
    choose_path(path(name));
  }
};

TEST_F(Running, ThePanelStartsWithTheOffsetStudyOnADeviceThatSaysCpu) {
  const auto& list = find<QListWidget>("workloads");
  std::vector<std::string> ticked;
  for (int row = 0; row < list.count(); ++row) {
    if (list.item(row)->checkState() == Qt::Checked) ticked.push_back(list.item(row)->text().toStdString());
  }
  EXPECT_THAT(ticked, ElementsAre("exclusive_scan_max", "exclusive_scan_sum", "exclusive_scan_by_key",
                                  "select_flagged", "select_if"));
  EXPECT_TRUE(find<QComboBox>("device").currentText().startsWith("CPU"));
  wait_for_summary("on the CPU");
}

TEST_F(Running, ThreeSavesOfAWatchedFileAreThreeAttemptsAlsoAfterReopening) {
  const auto sleeping_for = [](const std::string& microseconds) {
    return "#include <kernelscope/workload.h>\n#include <unistd.h>\n"
           "void workload(ks::State& state) { state.launch([](ks::Stream) { ::usleep(" +
           microseconds + "); }); }\n";
  };
  const auto await_stage = [&](std::size_t count) {
    wait_until(
        [&] {
          return data().stages.size() == count && (data().stages.rbegin()->second.is_finished ||
                                                   !data().stages.rbegin()->second.failure.empty());
        },
        "the attempt");
  };
  const auto attempts = [&] {
    auto& view = find<View>("view_history");
    view.settle();
    std::vector<std::string> rows;
    const std::vector<Table> tables = view.tables();
    for (const auto& row : tables.at(0).rows) rows.push_back(row[0].text + ": " + row[4].text);
    return rows;
  };
  click("tick_none");
  add_source("nap.cu", sleeping_for("4000"));
  click("sides_section");
  type("margin", "50%");
  click("watch");
  await_stage(1);
  std::size_t stages = 1;
  for (const char* microseconds : {"100", "no number", "20000"}) {
    write_file(path("nap.cu"), sleeping_for(microseconds));
    await_stage(++stages);
  }
  EXPECT_EQ(current_view(), "history");
  EXPECT_THAT(attempts(), ElementsAre("start: Ref", "attempt-1: faster", "attempt-2: does not compile",
                                      "attempt-3: slower"));

  find<QComboBox>("history_reference").setCurrentText("attempt-1");
  await_stage(++stages);
  EXPECT_EQ(data().stages.rbegin()->second.builds, (std::vector<BuildLabel>{{"attempt-1"}, {"attempt-3"}}));
  click("stop");
  wait_for_end();
  const auto shown = attempts();
  press(Qt::Key_S, Qt::ControlModifier);
  choose_path(path("attempts.kscope"));
  wait_until([&] { return !window().session().has_unsaved_results(); }, "the save");
  start_window();
  open_file(path("attempts.kscope"));
  EXPECT_EQ(attempts(), shown);
  EXPECT_THAT(shown, ElementsAre(HasSubstr("start"), "attempt-1: Ref", "attempt-2: does not compile",
                                 "attempt-3: slower"));
}

TEST_F(Running, ListedBuildsAreRanked) {
  fill_copy_sweep("2^12");
  click("sides_section");
  find<QPlainTextEdit>("named_builds").setPlainText("base=\nunused=flags:-DUNUSED=[1,2]");
  wait_for_summary("3 builds");
  click("run");
  wait_for_end();
  auto& view = find<View>("view_ranking");
  view.settle();
  EXPECT_EQ(view.tables().at(0).rows.size(), 3U);
}

TEST_F(Running, ASweepFillsChartTimelineAndTableAtOnce) {
  fill_copy_sweep();
  wait_for_summary("4 configurations on");
  click("run");
  EXPECT_TRUE(visible("stop"));
  wait_for_end();
  wait_for_rows(4);
  EXPECT_THAT(column("Verified"), Each("yes"));
  EXPECT_THAT(column("Elements"), testing::UnorderedElementsAre("4096", "4096", "2^16", "2^16"));
  for (const char* name : {"view_impact", "view_timeline"}) {
    auto& view = find<View>(name);
    view.settle();
    EXPECT_EQ(view.missing_data(), "") << name;
  }
  EXPECT_THAT(label("status_summary"), HasSubstr("CPU"));
}

TEST_F(Running, AnEmptyRooflineOffersTheRunThatFillsIt) {
  paste(nvbench_table_text());
  wait_for_rows(4);
  press(Qt::Key_5, Qt::ControlModifier);
  click("remedy_run_roofline");
  EXPECT_THAT(title(), HasSubstr("mixed_intensity"));
  EXPECT_EQ(current_view(), "roofline");
  EXPECT_TRUE(visible("stop"));
}

TEST_F(Running, ABadAxisValueListsTheValidOnesAndStartsNothing) {
  fill_copy_sweep();
  type("axis_T", "I33");
  wait_for_summary("I33");
  EXPECT_THAT(label("sweep_summary"), HasSubstr("I64"));
  click("run");
  EXPECT_THAT(notice("error"), HasSubstr("I33"));
  EXPECT_TRUE(visible("welcome"));
}

TEST_F(Running, TheFormIsCopiedAsACommandLine) {
  fill_copy_sweep();
  click("options_section");
  click("hot");
  click("sides_section");
  type("cmp_flags", "-DFAST=1");
  click("copy_command");
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
              testing::AllOf(HasSubstr("kernelscope run copy"), HasSubstr("OffsetT=I32,I64"),
                             HasSubstr("--hot"), HasSubstr("--backend host"), HasSubstr("flags:-DFAST=1")));
}

TEST_F(Running, ARunIsSavedAndReopened) {
  run_small_sweep();
  const auto times = column("Time");
  EXPECT_THAT(title(), HasSubstr("not saved"));
  press(Qt::Key_S, Qt::ControlModifier);
  choose_path(path("mine"));
  wait_until([&] { return title() == "mine.kscope — KernelScope"; }, "the save");

  start_window();
  EXPECT_FALSE(visible("notice_recovery"));
  open_file(path("mine.kscope"));
  wait_for_rows(4);
  EXPECT_EQ(column("Time"), times);
  EXPECT_FALSE(visible("notice_resume"));
}

TEST_F(Running, StopKeepsWhatWasMeasured) {
  start_long_sweep();
  const Measurement first = data().measurements.front();
  EXPECT_THAT(label("run_status"), HasSubstr("of 4,000"));
  click("stop");
  wait_for_end();
  EXPECT_LT(data().measurements.size(), 2 * long_sweep_sizes);
  EXPECT_EQ(data().measurements.front(), first);
  EXPECT_THAT(label("run_status"), HasSubstr("stopped"));
  EXPECT_THAT(notice("resume"), HasSubstr("interrupted"));
}

TEST_F(Running, ResumeMeasuresWhatAFileLacksAndChangesItOnlyOnSave) {
  run_small_sweep();
  Dataset half = data();
  half.measurements.resize(2);
  half.dispatches = {};
  half.pending = 2;
  save_dataset(half, path("half.kscope"));
  start_window();
  open_file(path("half.kscope"));
  EXPECT_THAT(notice("resume"), HasSubstr("lacks 2 measurements"));
  EXPECT_THAT(find("view_notices").accessibleDescription().toStdString(), HasSubstr("Unfinished run: 2"));
  click("resume");
  click("proceed");
  wait_for_rows(4);
  wait_for_end();
  EXPECT_FALSE(visible("view_notices"));
  EXPECT_EQ(data().measurements.front().time_s, half.measurements.front().time_s);
  EXPECT_EQ(read_store(path("half.kscope")).measurements.size(), 2);
  press(Qt::Key_S, Qt::ControlModifier);
  wait_until([&] { return title() == "half.kscope — KernelScope"; }, "the save");
  EXPECT_EQ(read_store(path("half.kscope")).measurements.size(), 4);
}

TEST_F(Running, UnsureRowsAreMeasuredAgainInPlace) {
  fill_copy_sweep("2^12");
  click("run_a_a");
  wait_for_end();
  Dataset unsure = data();
  for (Measurement& measurement : unsure.measurements) measurement.rounds_s.resize(1);
  save_dataset(unsure, path("unsure.kscope"));
  start_window();
  open_file(path("unsure.kscope"));
  emit find<View>("view_diff").refinement_requested();
  click("proceed");
  wait_until([&] { return data().measurements.back().rounds_s.size() > 1; }, "more rounds");
  wait_for_end();
  EXPECT_EQ(data().measurements.size(), 4);
}

TEST_F(Running, AFileNamesItsCommandsAndOpeningRunsNone) {
  const std::string command = "touch " + path("was-run").string();
  Dataset interrupted{.run_request =
                          encode({.workloads = {"copy"}, .backend = BackendKind::host, .via = {command}})};
  interrupted.measurements = {{.benchmark = "copy", .backend = BackendKind::host, .time_s = 1e-6}};
  save_dataset(interrupted, path("foreign.kscope"));
  open_file(path("foreign.kscope"));
  click("resume");
  EXPECT_THAT(find<QPlainTextEdit>("request_review").toPlainText().toStdString(), HasSubstr(command));
  press(Qt::Key_Return);
  QTest::qWait(300);
  EXPECT_FALSE(visible("stop"));
  EXPECT_FALSE(std::filesystem::exists(path("was-run")));
}

TEST_F(Running, UnsavedResultsAreLostOnlyByChoice) {
  run_small_sweep();
  EXPECT_FALSE(window().close());
  click("cancel");
  paste(nvbench_table_text());
  click("cancel");
  EXPECT_THAT(column("Benchmark"), Each("copy"));
  paste("not a table");
  click("discard");
  notice("error");
  EXPECT_THAT(title(), HasSubstr("not saved"));

  window().close();
  click("discard");
  wait_until([&] { return !window().isVisible(); }, "the window to close");
  EXPECT_TRUE(abandoned_runs().empty());
}

TEST_F(Running, ClosingMidRunCanStopAndSave) {
  start_long_sweep();
  window().close();
  click("save");
  choose_path(path("partial.kscope"));
  wait_until([&] { return !window().isVisible(); }, "the window to close");
  EXPECT_FALSE(read_store(path("partial.kscope")).measurements.empty());
}

TEST_F(Running, TheNextWindowRecoversAnUnsavedRunButNotALiveOne) {
  run_small_sweep();
  const auto times = column("Time");
  EXPECT_EQ(MainWindow().findChild<QWidget*>("notice_recovery"), nullptr);
  start_window();
  click("recover");
  wait_for_rows(4);
  EXPECT_EQ(column("Time"), times);
  EXPECT_THAT(title(), HasSubstr("not saved"));
}

TEST_F(Running, ARunIsRecoveredAfterAKill) {
  const auto write_and_die = [] {
    const ScratchRun scratch = ScratchRun::create();
    StoreWriter writer(scratch.file(), StoreWriter::Mode::replace);
    writer.append(offset_results());
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(write_and_die(), testing::KilledBySignal(SIGKILL), "");
  start_window();
  click("recover");
  wait_for_rows(8);
}

TEST_F(Running, ACompilerMessageReachesTheLog) {
  add_source("broken.cu", "// @axis N integer 1\n#error the semicolon went missing\n");
  click("run");
  EXPECT_THAT(notice("failures"), HasSubstr("1 did not compile"));
  click("show_log");
  EXPECT_THAT(find<QPlainTextEdit>("log").toPlainText().toStdString(),
              HasSubstr("the semicolon went missing"));
}

TEST_F(Running, TheAaButtonComparesABuildWithItself) {
  fill_copy_sweep("2^12");
  click("run_a_a");
  EXPECT_EQ(current_view(), "diff");
  wait_for_end();
  wait_for_rows(4);
  EXPECT_THAT(column("Side"), testing::UnorderedElementsAre("ref", "ref", "cmp", "cmp"));
  EXPECT_FALSE(visible("notice_identical"));
}

TEST_F(Running, IdenticalSidesAreAnnouncedAndCanBeSkipped) {
  fill_copy_sweep("2^12");
  click("sides_section");
  type("cmp_flags", "-DUNUSED_BY_COPY=1");
  click("run");
  EXPECT_THAT(notice("identical"), HasSubstr("identical device code"));
  wait_for_end();
  click("only_changed");
  click("discard");
  wait_until(
      [&] { return !data().run_request.empty() && decode_run_request(data().run_request).only_changed; },
      "the second run");
  wait_for_end();
  EXPECT_THAT(data().measurements, Each(testing::Field(&Measurement::time_s, std::nullopt)));
}

TEST_F(Running, AProgramThatCannotBeRecordedSaysWhy) {
  press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
  type("program", "'no such program");
  EXPECT_FALSE(find("record").isEnabled());
  type("program", "'no such program' --fast");
  click("record");
  EXPECT_NE(notice("error"), "");
  EXPECT_THAT(title(), HasSubstr("no such program"));
}

}  // namespace
}  // namespace ks::test
