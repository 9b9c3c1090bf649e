#include "widgets/report/report.h"

#include <gmock/gmock.h>

#include <QImage>
#include <QRegularExpression>
#include <QXmlStreamReader>
#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "tests/support/doubtful_runs.h"
#include "tests/support/program.h"
#include "widgets/report/report_content.h"
#include "widgets/theme/theme.h"

namespace ks::test {
namespace {

class ReportTest : public testing::Test {
 protected:
  ReportTest() {
    data_.provenance = {{"Driver", "580.159"}};
    data_.warnings = {{"run.csv", 14, "row skipped"}};
  }

  std::string written(const std::string& name, const ReportOptions& options = {}) const {
    write_report(data_, folder_ / name, options);
    return read_file(folder_ / name);
  }

  std::string pdf_text() const { return run_program({"pdftotext", folder_ / "report.pdf", "-"}).out; }

  /// In points.
  std::vector<double> pdf_page_heights() const {
    const QString pdf = QString::fromLatin1(QByteArray::fromStdString(written("report.pdf")));
    EXPECT_TRUE(pdf.startsWith("%PDF-") && pdf.trimmed().endsWith("%%EOF"));
    std::vector<double> heights;
    for (const auto& box : QRegularExpression(R"(/MediaBox \[0 0 \S+ (\S+)\])").globalMatch(pdf)) {
      heights.push_back(box.captured(1).toDouble());
    }
    return heights;
  }

  Dataset data_ = slower_when_large();
  TemporaryFolder folder_;
};

TEST_F(ReportTest, HtmlIsOneFileWithFindingsChartsTablesWarningsAndProvenance) {
  const std::string html = written("report.html");
  for (const char* part : {"<li>Slower only where Elements ≥ 2^24", "src=\"data:image/svg+xml;base64,",
                           "<td>slower</td>", "run.csv:14: row skipped", "<td>580.159</td>"}) {
    EXPECT_THAT(html, testing::HasSubstr(part));
  }
  EXPECT_EQ(html.find("://"), std::string::npos);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 1);
}

TEST_F(ReportTest, HasASectionOnlyForViewsThatTheDataSupports) {
  EXPECT_EQ(written("report.html").find("id=\"timeline\""), std::string::npos);
  data_ = {};
  add_dispatch(data_, "kernel", 0, 1000);
  const std::string html = written("report.html");
  EXPECT_NE(html.find("id=\"timeline\""), std::string::npos);
  EXPECT_EQ(html.find("id=\"diff\""), std::string::npos);
}

TEST_F(ReportTest, AUsersMarkupStaysText) {
  const std::string markup = "<script>x</script>";
  data_ = {.devices = {{markup}}, .warnings = {{markup, 1, markup}}, .provenance = {{markup, markup}}};
  add_summary_pair(data_, {{markup, markup}}, 0.1, markup);
  const std::string html = written("report.html", {.title = markup});
  EXPECT_THAT(html, testing::HasSubstr("<h1>&lt;script&gt;x&lt;/script&gt;</h1>"));
  EXPECT_EQ(html.find("<script>"), std::string::npos);
  EXPECT_EQ(written("report.md", {.title = markup}).find("<script>"), std::string::npos);
}

TEST_F(ReportTest, MarkdownLinksToLightImagesBesideItWhateverTheWindowsTheme) {
  const ScopedTheme dark(ThemeKind::dark);
  EXPECT_THAT(written("my report (1).md"), testing::HasSubstr("](my%20report%20%281%29-images/diff.png)"));
  const QImage image(QString::fromStdString(folder_ / "my report (1)-images/diff.png"));
  EXPECT_EQ(image.pixelColor(0, 0), QColor(Qt::white));
  EXPECT_EQ(theme().kind, ThemeKind::dark);
}

TEST_F(ReportTest, TheProvenanceGivesTheRatesThatAreKnownOfEachDevice) {
  data_.devices = {{.name = "GPU", .peak_bytes_per_s = 2e12}};
  EXPECT_THAT(written("report.md"), testing::HasSubstr("| GPU | peak bandwidth 2.00 TB/s |\n"));
}

TEST_F(ReportTest, HasTheSavedTitleAndNotesInEveryFormat) {
  data_.views[window_settings] = {.title = "New tuning", .notes = "Asked by <b>\n\nSecond paragraph"};
  EXPECT_THAT(written("report.html", {.title = "a.kscope"}),
              testing::AllOf(testing::HasSubstr("<h1>New tuning</h1>"),
                             testing::HasSubstr(">Asked by &lt;b&gt;\n\nSecond paragraph<")));
  EXPECT_THAT(written("report.md"), testing::AllOf(testing::StartsWith("# New tuning\n"),
                                                   testing::HasSubstr("\nAsked by \\<b\\>  \n\nSecond")));
  for (int i = 0; i < 200; ++i) data_.views[window_settings].notes += "\nLine " + std::to_string(i);
  written("report.pdf");
  EXPECT_THAT(pdf_text(), testing::AllOf(testing::StartsWith("New tuning"), testing::HasSubstr("Line 199")));
}

TEST_F(ReportTest, HasOnlyTheSectionsAskedForInTheirOrderAndStillCountsTheWarnings) {
  data_.views[window_settings].sections = "throughput,diff,timeline,no-charts,no-tables";
  const std::string text = written("report.md");
  EXPECT_THAT(text,
              testing::ContainsRegex("1 warning, which this report leaves out.*## Throughput.*## Diff"));
  for (const char* absent : {"## Impact", "## About", "![", "| --- |"})
    EXPECT_THAT(text, testing::Not(testing::HasSubstr(absent)));
  EXPECT_FALSE(exists(folder_ / "report-images"));
  EXPECT_THAT([&] { written("report.md", {.requires_sections = true}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("timeline has nothing to show")));
}

TEST(ReportSections, AreWrittenAsTheyAreReadAndAnUnknownOneIsRefused) {
  for (const char* text : {"", "no-about", "diff", "roofline,diff,about", "no-charts,no-tables"})
    EXPECT_EQ(to_string(parse_sections(text)), text);
  EXPECT_THAT([] { parse_sections("dif"); }, testing::ThrowsMessage<Error>(testing::HasSubstr("diff")));
  EXPECT_EQ(saved_sections("future, Diff"), parse_sections("diff"));
}

TEST_F(ReportTest, ListsResultsOnceThoughTwoViewsDrawThemAndOpensAPdfWithAChart) {
  data_ = ideal_intensity_sweep();
  std::erase_if(data_.measurements, [](const Measurement& m) { return m.axes.find("Ops") == "0"; });
  const std::string text = written("report.md");
  EXPECT_EQ(text.find("### Results"), text.rfind("### Results"));
  EXPECT_THAT(text, testing::ContainsRegex("### Results\n\n[^\n]*FLOP/byte"));
  written("report.pdf");
  const std::string pdf = pdf_text();
  EXPECT_THAT(pdf.substr(0, pdf.find('\f')), testing::HasSubstr("(FLOP/byte)"));
}

TEST_F(ReportTest, EveryChartInHtmlAnswersAHover) {
  data_ = unfinished_run();
  const QString html = QString::fromStdString(written("report.html"));
  int charts = 0;
  const QRegularExpression map("<template.*?</template>", QRegularExpression::DotMatchesEverythingOption);
  for (const auto& found : map.globalMatch(html)) {
    EXPECT_GT(found.captured().count("<p>"), 1) << "chart " << charts;
    ++charts;
  }
  EXPECT_GE(charts, 5);
  EXPECT_EQ(charts, html.count("<figure"));
}

TEST_F(ReportTest, AChartIsWellFormedXmlWhateverItsNames) {
  const std::string name = "a\x1b\u009b\u202E\uFFFE<&\xff";
  data_ = {};
  for (const char* type : {"I32", "I64"})
    add_summary_pair(data_, {{name, name}, {"OffsetT", type}}, 0.1, name);
  add_dispatch(data_, name, 0, 1000, {.queue = name, .device = name});
  const QString html = QString::fromStdString(written("report.html", {.title = name}));
  EXPECT_FALSE(html.contains(QRegularExpression(R"([\x1b\x9b\x{202e}\x{fffe}])")));
  for (const auto& image : QRegularExpression("base64,([^\"]+)").globalMatch(html)) {
    QXmlStreamReader reader(QByteArray::fromBase64(image.captured(1).toLatin1()));
    while (!reader.atEnd()) reader.readNext();
    EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
  }
}

TEST(FirstRows, SaysThatItCutTheTableAndDropsTheColumnsLeftEmpty) {
  const Table whole{"Results", {{"KeyT"}, {"T"}}, {{Cell(), "I8"}, {Cell(), "I16"}, {"I32", Cell()}}};
  EXPECT_EQ(to_text(first_rows(whole, 2)), "Results (the first 2 of 3 rows)\nT\nI8\nI16\n");
  EXPECT_EQ(to_text(first_rows(whole, 3)), to_text(whole));
}

TEST_F(ReportTest, APdfRunsATableOverTwoPagesButNoFurther) {
  const auto pages_with_warnings = [&](int count) {
    data_.warnings.assign(count, {"run.csv", 14, "row skipped"});
    return pdf_page_heights().size();
  };
  const std::size_t few = pages_with_warnings(1);
  const std::size_t many = pages_with_warnings(61);
  EXPECT_GT(many, few);
  EXPECT_EQ(pages_with_warnings(1000), many);
}

TEST_F(ReportTest, AChartTooTallToReadOnA4GetsATallerPageOfItsOwn) {
  constexpr double a4_points = 595;
  EXPECT_THAT(pdf_page_heights(), testing::Each(a4_points));
  data_ = {};
  for (int i = 0; i < 60; ++i) {
    for (const char* type : {"I32", "I64"}) {
      data_.measurements.push_back(
          {.benchmark = std::to_string(i), .axes = {{"OffsetT", type}}, .time_s = 1e-3});
    }
  }
  const std::vector<double> heights = pdf_page_heights();
  ASSERT_GE(heights.size(), 2);
  EXPECT_GT(heights[0], 1.5 * a4_points);
  EXPECT_EQ(std::ranges::count(heights, a4_points), heights.size() - 1);
}

TEST_F(ReportTest, AFailureSaysWhyAndLeavesTheEarlierReportWhole) {
  write_file(folder_ / "report.md", "earlier");
  write_file(folder_ / "report-images", "a file where the folder should go");
  EXPECT_THAT([&] { written("report.md"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("report-images")));
  data_.views[window_settings].filter = "nothing";
  EXPECT_THAT([&] { written("report.md"); }, testing::ThrowsMessage<Error>(testing::HasSubstr("filter")));
  EXPECT_THROW(written("report.docx"), Error);
  EXPECT_EQ(read_file(folder_ / "report.md"), "earlier");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 2);
}

}  // namespace
}  // namespace ks::test
