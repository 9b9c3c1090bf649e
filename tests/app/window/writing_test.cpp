#include <sys/resource.h>

#include <csignal>

#include "engine/store/store.h"
#include "tests/app/window/window_test.h"

namespace ks::test {
namespace {

/// While it lives, a write past the first kilobyte of any file fails, as it would on a full disk.
class DiskWithNoRoom {
 public:
  DiskWithNoRoom() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit tight{1024, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
  }
  DiskWithNoRoom(const DiskWithNoRoom&) = delete;
  DiskWithNoRoom& operator=(const DiskWithNoRoom&) = delete;
  ~DiskWithNoRoom() {
    setrlimit(RLIMIT_FSIZE, &usual_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit usual_{};
};

class Writing : public OpenStudyTest {
 protected:
  /// As a resumed run does.
  void add_unsaved_results() {
    window().session().continue_in(ScratchRun::create());
    window().session().document().append({offset_results()});
    ASSERT_THAT(title(), HasSubstr("not saved"));
  }

  void write_report_to(const std::filesystem::path& file) {
    press(Qt::Key_P, Qt::ControlModifier);
    click("to_file");
    choose_path(file);
  }

  void wait_for_file(const std::string& name) {
    wait_until([&] { return exists(path(name)) || visible("notice_error"); }, name);
  }
};

TEST_F(Writing, AFailedSaveSaysWhyAndLosesNothing) {
  add_unsaved_results();
  const std::string earlier = read_file(path("study.kscope"));
  std::string complaint;
  {
    const DiskWithNoRoom full;
    press(Qt::Key_S, Qt::ControlModifier);
    complaint = notice("error");
  }
  EXPECT_THAT(complaint, testing::AllOf(HasSubstr("study.kscope"), testing::ContainsRegex("too large|full")));
  EXPECT_EQ(read_file(path("study.kscope")), earlier);
  EXPECT_THAT(title(), HasSubstr("not saved"));

  press(Qt::Key_S, Qt::ControlModifier);
  wait_until([&] { return title() == "study.kscope — KernelScope"; }, "the second save");
  EXPECT_EQ(read_store(path("study.kscope")).measurements.size(), 16);
  EXPECT_FALSE(visible("notice_error"));
}

TEST_F(Writing, AFailedSaveKeepsAClosingWindowOpen) {
  add_unsaved_results();
  window().close();
  {
    const DiskWithNoRoom full;
    click("save");
    notice("error");
  }
  QTest::qWait(50);
  EXPECT_TRUE(window().isVisible());
  EXPECT_EQ(data().measurements.size(), 16);
}

TEST_F(Writing, AReportHoldsWhatTheFilterKeeps) {
  type("filter", "-scan");
  wait_for_rows(4);
  write_report_to(path("report.html"));
  wait_for_file("report.html");
  EXPECT_THAT(read_file(path("report.html")),
              testing::AllOf(HasSubstr("study.kscope"), HasSubstr(">select<"), Not(HasSubstr(">scan<"))));
}

TEST_F(Writing, AFailedReportSaysWhy) {
  type("filter", "no_such_benchmark");
  wait_for_rows(0);
  write_report_to(path("report.html"));
  EXPECT_THAT(notice("error"), testing::StartsWith("there is nothing to report"));
  EXPECT_FALSE(exists(path("report.html")));
}

TEST_F(Writing, ClosingWaitsForAReport) {
  write_report_to(path("report.md"));
  EXPECT_FALSE(window().close());
  wait_until([&] { return !window().isVisible(); }, "the window to close");
  EXPECT_THAT(read_file(path("report.md")), HasSubstr("I64"));
}

TEST_F(Writing, AFailedPictureSaysWhy) {
  press(Qt::Key_E, Qt::ControlModifier);
  click("to_file");
  std::string complaint;
  {
    const DiskWithNoRoom full;
    choose_path(path("chart.png"));
    complaint = notice("error");
  }
  EXPECT_THAT(complaint, HasSubstr("chart.png: File too large"));
  EXPECT_FALSE(exists(path("chart.png")));
}

TEST_F(Writing, ResultsAreNotWrittenAsCsvUnderAnotherFormatsName) {
  press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
  choose_path(path("rows.json"));
  EXPECT_THAT(notice("error"), HasSubstr("must end in .csv or .md"));
}

}  // namespace
}  // namespace ks::test
