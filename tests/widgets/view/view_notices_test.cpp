#include <gmock/gmock.h>

#include <QTest>
#include <set>

#include "engine/base/files.h"
#include "tests/support/doubtful_runs.h"
#include "widgets/export/export.h"
#include "widgets/report/report.h"
#include "widgets/view_list.h"

namespace ks::test {
namespace {

using testing::HasSubstr;
using testing::Not;

bool shows_a_plain_cpu_run(const ViewEntry& entry) {
  const std::set<std::string_view> others{"breakdown", "waterfall", "explain", "history", "ranking"};
  return !others.contains(entry.name);
}

class ViewNotices : public testing::Test {
 protected:
  void open(std::string_view name, Dataset data) {
    view.reset();
    document.reset(std::move(data));
    view = find_view(name).create(document);
    view->resize(1100, 700);
    view->show();
  }
  /// What the window shows above the view.
  std::string banner() {
    view->settle();
    QCoreApplication::processEvents();
    const auto* shown = view->findChild<QWidget*>("view_notices");
    return shown->isVisible() && shown->height() > 0 ? shown->accessibleDescription().toStdString() : "";
  }
  void expect_said_everywhere(const std::string& words) {
    EXPECT_THAT(banner(), HasSubstr(words));
    for (const ExportFormat format : {ExportFormat::svg, ExportFormat::markdown})
      EXPECT_THAT(export_bytes(*view, format), HasSubstr(words));
  }

  Document document;
  std::unique_ptr<View> view;
};

TEST_F(ViewNotices, EveryViewAndItsExportsSayThatARunIsUnfinished) {
  for (const ViewEntry& entry : view_list()) {
    if (!shows_a_plain_cpu_run(entry)) continue;
    SCOPED_TRACE(entry.name);
    open(entry.name, unfinished_run());
    expect_said_everywhere(unfinished_words);
    const ExportOptions smallest{QSize(240, 160), 1};
    EXPECT_EQ(render_image(*view, smallest).pixelColor(0, 3), theme().caution);

    document.append({{.pending = 0}});
    EXPECT_THAT(banner(), Not(HasSubstr("Unfinished")));
    EXPECT_EQ(render_image(*view, smallest).pixelColor(0, 3), theme().background);
  }
}

TEST_F(ViewNotices, ALiveRunIsInProgressUntilItStops) {
  for (const ViewEntry& entry : view_list()) {
    if (!shows_a_plain_cpu_run(entry)) continue;
    SCOPED_TRACE(entry.name);
    open(entry.name, unfinished_run());
    document.set_live(true);
    expect_said_everywhere("Run in progress: 116 measurements are still to be made.");
    EXPECT_THAT(export_bytes(*view, ExportFormat::svg), Not(HasSubstr("nfinished")));
    document.set_live(false);
    EXPECT_EQ(banner(), unfinished_words);
  }
}

TEST_F(ViewNotices, OnlyAnExportNamesTheFilter) {
  open("impact", small_offset_study());
  document.set_filter(Filter("T=I8 -<b>"));
  EXPECT_EQ(banner(), "");
  EXPECT_THAT(export_bytes(*view, ExportFormat::svg), HasSubstr("Filtered by “T=I8 -&lt;b&gt;”."));
  EXPECT_THAT(view->markdown(), testing::StartsWith("> Filtered by “T=I8 -\\<b\\>”."));
}

TEST_F(ViewNotices, TheDiffLeadsWithMissingEvidenceAndAChangeThatIsNotReached) {
  Dataset data = unreached_edit();
  open("diff", data);
  expect_said_everywhere("this workload does not reach your change");

  add_round_pair(data, {{"N", "2"}}, 0);
  data.measurements.back().outcome = Outcome::skipped;
  open("diff", data);
  expect_said_everywhere("This cannot pass a gate: 1 row measured on one side only.");
  EXPECT_THAT(export_bytes(*view, ExportFormat::svg), HasSubstr("Cmp has uncommitted changes to tuning.h"));
  // However low the picture, the notice is whole and the chart still has its panel.
  EXPECT_THAT(export_bytes(*view, ExportFormat::svg, {QSize(560, 160)}),
              AllOf(HasSubstr("measured on one side only"), HasSubstr("Change in time")));
}

TEST_F(ViewNotices, AStandInIsAFindingUnlessTheFilterHidesIt) {
  Dataset data = small_offset_study();
  // A baseline, which is in no box of its own.
  data.measurements[0].stand_in = "the old dispatch layer";
  const std::string words =
      "Results of scan come from a stand-in for the library's public call: the old dispatch layer.";
  for (const char* name : {"impact", "throughput"}) {
    open(name, data);
    EXPECT_EQ(banner(), words);
    EXPECT_EQ(view->findings().front(), words);
    document.set_filter(Filter("T=I32"));
    EXPECT_EQ(banner(), "");
  }
}

TEST(ReportNotices, ComeBeforeTheFirstSectionAndTheAppendixListsTheBuilds) {
  Dataset data = unreached_edit();
  data.pending = 116;
  const TemporaryFolder folder;
  for (const auto& [name, heading] : {std::pair("r.html", "<h2>"), {"r.md", "\n## "}}) {
    write_report(data, folder / name);
    const std::string text = read_file(folder / name);
    EXPECT_THAT(text.substr(0, text.find(heading)),
                AllOf(HasSubstr(unfinished_words), HasSubstr("not reach your change")));
    EXPECT_THAT(text.substr(text.rfind("About the data")),
                AllOf(HasSubstr(data.builds[1].description()), HasSubstr(std::string(40, 'a')),
                      HasSubstr("tuning.h"), HasSubstr("bench/new.cu"), HasSubstr(data.builds[0].digest())));
  }
}

}  // namespace
}  // namespace ks::test
