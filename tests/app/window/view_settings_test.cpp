#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStatusBar>

#include "app/window/workspace/workspace.h"
#include "engine/store/store.h"
#include "tests/app/window/window_test.h"
#include "tests/support/doubtful_runs.h"

namespace ks::test {
namespace {

class ViewSettingsInWindow : public WindowTest {
 protected:
  void open_saved(Dataset results, const std::string& name) {
    results.format = "kscope";
    save_dataset(results, path(name));
    open_file(path(name));
  }
  View& view() {
    View& current = *window().findChild<Workspace*>()->current_view();
    current.settle();
    return current;
  }
  void choose(const QString& box, const QString& text) {
    view();
    QTest::keyClicks(&find<QComboBox>(box), text);
  }
  void type_margin(const QString& text) {
    view();
    type("diff_margin", text);
    press(Qt::Key_Return);
  }
  std::string report() {
    press(Qt::Key_P, Qt::ControlModifier);
    click("to_file");
    choose_path(path("report.html"));
    wait_until([&] { return exists(path("report.html")) || visible("notice_error"); }, "the report");
    return read_file(path("report.html"));
  }
};

TEST_F(ViewSettingsInWindow, AReportIsSplitAsTheWindowIs) {
  Dataset results = offset_results();
  for (Measurement other : offset_results().measurements) {
    other.device = "Other device";
    other.time_s = 1e-3;
    results.measurements.push_back(other);
  }
  open_saved(results, "two.kscope");
  choose("impact_split", "Dev");
  const std::string finding = view().findings().at(0);
  ASSERT_THAT(finding, HasSubstr("+50.0%"));
  EXPECT_THAT(report(), testing::AllOf(HasSubstr(finding), Not(HasSubstr("+25.0%"))));
}

TEST_F(ViewSettingsInWindow, AReportHasTheMarginThatWasTyped) {
  open_saved(slower_when_large(), "change.kscope");
  type_margin("10%");
  EXPECT_THAT(report(), HasSubstr("No change found in 32 rows"));
}

TEST_F(ViewSettingsInWindow, AReportTakesATitleNotesAndSectionsWhichTheDialogThenRemembers) {
  open_saved(slower_when_large(), "change.kscope");
  press(Qt::Key_P, Qt::ControlModifier);
  type("report_title", "New tuning");
  type("report_notes", "Measured twice");
  click("report_throughput");
  click("report_about");
  click("to_file");
  choose_path(path("first.html"));
  wait_until([&] { return window().statusBar()->currentMessage().endsWith("first.html"); }, "the report");
  const std::string first = read_file(path("first.html"));
  EXPECT_THAT(first, testing::AllOf(HasSubstr("<h1>New tuning</h1>"), HasSubstr(">Measured twice<"),
                                    Not(HasSubstr("id=\"throughput\"")), Not(HasSubstr("id=\"about\""))));
  EXPECT_LT(first.find("id=\"diff\""), first.find("id=\"impact\""));
  EXPECT_TRUE(report() == first);
}

TEST_F(ViewSettingsInWindow, AMarginOutlastsAReloadButDoesNotLeakIntoOtherData) {
  open_saved(slower_when_large(), "first.kscope");
  type_margin("10%");
  const auto revision = window().session().revision();
  press(Qt::Key_F5);
  wait_until([&] { return window().session().revision() != revision; }, "the reload");
  EXPECT_THAT(view().findings().at(0), HasSubstr("32 same"));

  open_saved(slower_when_large(), "second.kscope");
  EXPECT_THAT(view().findings().at(0), HasSubstr("16 slower"));
  EXPECT_EQ(find<QLineEdit>("diff_margin").text(), "1%,0.5us");

  // As a new run does, and with a margin that was typed but not entered.
  type("diff_margin", "10%");
  window().session().open_run(slower_when_large(), "run", ScratchRun::create());
  press(Qt::Key_Return);
  EXPECT_THAT(view().findings().at(0), HasSubstr("16 slower"));
}

TEST_F(ViewSettingsInWindow, TheFilterTheSplitAndTheViewComeBackWithASavedFile) {
  open_saved(offset_results(), "study.kscope");
  choose("impact_split", "El");
  type("filter", "select");
  wait_for_rows(4);
  press(Qt::Key_4, Qt::ControlModifier);
  EXPECT_EQ(title(), "study.kscope — KernelScope");
  press(Qt::Key_S, Qt::ControlModifier);
  wait_until([&] { return !read_store(path("study.kscope")).views.empty(); }, "the save");

  start_window();
  open_file(path("study.kscope"));
  EXPECT_EQ(current_view(), "throughput");
  EXPECT_EQ(find<QLineEdit>("filter").text(), "select");
  wait_for_rows(4);
  press(Qt::Key_1, Qt::ControlModifier);
  view();
  EXPECT_EQ(find<QComboBox>("impact_split").currentText(), "Elements");
}

TEST_F(ViewSettingsInWindow, ChangedSettingsAreNoReasonToAskBeforeClosing) {
  open_saved(slower_when_large(), "change.kscope");
  type_margin("10%");
  EXPECT_TRUE(window().close());
}

TEST_F(ViewSettingsInWindow, TheDetailsMarkAStandInAndShowEachBuildWithItsPatch) {
  Dataset results = unreached_edit();
  results.measurements[1].stand_in = "the old dispatch layer";
  window().session().open(results, {.files = {"edit.kscope"}});
  auto& workspace = *window().findChild<Workspace*>();
  workspace.show_details(DetailsTabs::Page::results);
  wait_for_rows(2);
  EXPECT_THAT(column("Call"), ElementsAre("", "stand-in"));

  workspace.show_details(DetailsTabs::Page::builds);
  EXPECT_THAT(column("Value", "builds"),
              testing::IsSupersetOf({results.builds[1].description(), std::string("tuning.h")}));
  EXPECT_EQ(find<QPlainTextEdit>("build_patch").toPlainText(), "-items = 8\n+items = <b>2</b>\n");
}

}  // namespace
}  // namespace ks::test
