#include <QCheckBox>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTableView>

#include "app/window/run/run_form.h"
#include "engine/store/store.h"
#include "tests/app/window/window_test.h"
#include "tests/support/comparison_builder.h"

namespace ks::test {
namespace {

class Reopening : public OpenStudyTest {
 protected:
  void save_quit_and_reopen() {
    press(Qt::Key_S, Qt::ControlModifier);
    wait_until([&] { return !read_store(path("study.kscope")).views.empty(); }, "the save");
    wait_until([&] { return window().close(); }, "the window to close");
    start_window();
    open_file(path("study.kscope"));
  }

  void open_with_form(const std::string& form) {
    Dataset results = offset_results();
    results.views[window_settings].run_form = form;
    save_dataset(results, path("sent.kscope"));
    open_file(path("sent.kscope"));
  }

  std::string run_command() {
    wait_until(
        [&] { return !label("sweep_summary").empty() && !label("sweep_summary").starts_with("The size"); },
        "the devices");
    click("copy_command");
    return QApplication::clipboard()->text().toStdString();
  }
};

TEST_F(Reopening, BringsBackTheSelection) {
  click_row(2);
  click_row(5, Qt::ControlModifier);
  save_quit_and_reopen();
  wait_for_rows(8);
  std::vector<int> rows;
  for (const QModelIndex& row : find<QTableView>("results").selectionModel()->selectedRows())
    rows.push_back(row.row());
  EXPECT_THAT(rows, testing::UnorderedElementsAre(2, 5));
}

TEST_F(Reopening, BringsBackTheRunForm) {
  click("tick_all");
  type("axis_OffsetT", "I64");
  click("sides_section");
  type("cmp_flags", "-DN=2");
  type("margin", "3%");
  window().findChild<QCheckBox*>("hot")->setChecked(true);
  const std::string command = run_command();
  ASSERT_THAT(command, testing::AllOf(HasSubstr("radix_sort_keys"), HasSubstr("OffsetT=I64"),
                                      HasSubstr("-DN=2"), HasSubstr("--margin 3%"), HasSubstr("--hot")));
  save_quit_and_reopen();
  EXPECT_EQ(run_command(), command);
  EXPECT_FALSE(visible("notice_run_form"));
}

TEST_F(Reopening, AnotherPersonsFormIsFilledInAtOnceOnlyIfItNamesNoCode) {
  open_with_form(encode(RunForm{.workloads = {"copy"}, .fields = {{"margin", "3%"}}}));
  EXPECT_THAT(run_command(), testing::AllOf(HasSubstr("run copy "), HasSubstr("--margin 3%")));

  const std::string form = encode(RunForm{.workloads = {"her"}, .fields = {{"cmp_flags", "-DTHEIRS"}}});
  press(Qt::Key_W, Qt::ControlModifier);
  open_with_form(form);
  notice("run_form");
  EXPECT_THAT(run_command(), Not(HasSubstr("THEIRS")));
  click("restore_form");
  click("fill_in");
  EXPECT_THAT(run_command(), testing::AllOf(HasSubstr("run her "), HasSubstr("-DTHEIRS")));
}

TEST_F(Reopening, NeverRunsAWorkloadToLearnItsAxes) {
  write_file(path("bench.py"), "open(__file__ + '.ran', 'w')\n");
  open_with_form(encode(RunForm{.workloads = {path("bench.py")}}));
  notice("run_form");
  EXPECT_THAT(run_command(), Not(HasSubstr("bench.py")));
  EXPECT_FALSE(exists(path("bench.py.ran")));
}

TEST_F(Reopening, ADamagedFormCostsOnlyTheForm) {
  open_with_form("{\"workloads\": 7");
  EXPECT_THAT(notice("error"), HasSubstr("run form"));
  EXPECT_EQ(data().measurements.size(), 8);
}

TEST_F(WindowTest, TheFilterFollowsTheMarginAndNamesAWordThatMatchesNothing) {
  window().session().open(slower_when_large(), {.files = {"change.kscope"}});
  press(Qt::Key_1, Qt::ControlModifier);
  type("filter", "slower T=I8");
  wait_for_rows(8);
  EXPECT_EQ(label("filter_remark"), "");
  window().session().document().set_settings("diff", {.margin = Margin{0.2}});
  wait_for_rows(0);
  wait_until([&] { return label("filter_remark") == "“slower” matches nothing."; }, "the remark");
}

}  // namespace
}  // namespace ks::test
