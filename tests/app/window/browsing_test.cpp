#include <QAccessible>
#include <QClipboard>
#include <QImage>
#include <QLabel>
#include <QLineEdit>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QTableView>
#include <QTextDocument>

#include "app/window/common/path_text.h"
#include "engine/store/store.h"
#include "tests/app/window/window_test.h"
#include "widgets/theme/theme.h"

namespace ks::test {
namespace {

class Browsing : public OpenStudyTest {
 protected:
  std::vector<int> selected_rows() {
    std::vector<int> rows;
    for (const auto& index : find<QTableView>("results").selectionModel()->selectedRows())
      rows.push_back(index.row());
    return rows;
  }

  void wait_for_first_time(const std::string& time) {
    wait_until([&] { return column("Time").front() == time; }, time + " in the first row");
  }

  static std::string clipboard_text() { return QApplication::clipboard()->text().toStdString(); }
};

TEST_F(Browsing, OneFilterNarrowsTheTableAndTheChart) {
  press(Qt::Key_L, Qt::ControlModifier);
  QTest::keyClicks(QApplication::focusWidget(), "select Elements>=2^20");
  wait_for_rows(2);
  EXPECT_THAT(column("Time"), ElementsAre("80.00 µs", "120.0 µs"));
  auto& impact = find<View>("view_impact");
  impact.settle();
  EXPECT_THAT(to_text(impact.tables().at(0)), testing::AllOf(HasSubstr("select"), Not(HasSubstr("scan"))));
  press(Qt::Key_Escape);
  wait_for_rows(8);
}

TEST_F(Browsing, AnEmptyViewClearsTheFilterBox) {
  type("filter", "no_such_benchmark");
  click("remedy_clear_filter");
  wait_for_rows(8);
  EXPECT_EQ(find<QLineEdit>("filter").text(), "");
}

TEST_F(Browsing, AHeadingSortsUpThenDownThenNotAtAll) {
  click_heading("Time");
  wait_for_first_time("8.00 µs");
  click_heading("Time");
  wait_for_first_time("300.0 µs");
  click_heading("Time");
  wait_for_first_time("20.00 µs");
}

TEST_F(Browsing, TheSelectionFollowsItsMeasurementThroughSorting) {
  click_row(4);
  EXPECT_THAT(window().session().document().selection().measurements, ElementsAre(MeasurementId{4}));
  click_heading("Time");
  wait_for_first_time("8.00 µs");
  EXPECT_THAT(selected_rows(), ElementsAre(0));
  EXPECT_THAT(label("status_summary"), HasSubstr("1 selected"));
}

TEST_F(Browsing, ASelectionFromAnotherViewShowsInTheTable) {
  window().session().document().select({.measurements = {MeasurementId{6}, MeasurementId{2}}});
  EXPECT_THAT(selected_rows(), ElementsAre(2, 6));
}

TEST_F(Browsing, SelectedRowsAreCopiedForASpreadsheet) {
  click_row(0);
  click_row(1, Qt::ShiftModifier);
  press(Qt::Key_C, Qt::ControlModifier);
  EXPECT_EQ(clipboard_text(),
            "Benchmark\tOffsetT\tElements\tTime\nscan\tI32\t2^16\t20.00 µs\nscan\tI64\t2^16\t30.00 µs\n");
}

TEST_F(Browsing, TheViewIsExportedAtTheChosenSizeAndScale) {
  press(Qt::Key_E, Qt::ControlModifier);
  type("export_width", "800");
  type("export_height", "500");
  type("export_scale", "1.5");
  click("to_file");
  choose_path(path("chart"));
  wait_until([&] { return std::filesystem::exists(path("chart.png")); }, "the picture");
  EXPECT_EQ(QImage(path_text(path("chart.png"))).size(), QSize(1200, 750));
}

TEST_F(Browsing, TheViewIsCopiedAsAPictureOrMarkdown) {
  press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_FALSE(QApplication::clipboard()->image().isNull());
  press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_THAT(clipboard_text(), testing::AllOf(HasSubstr("I64"), HasSubstr("1.5")));
}

TEST_F(Browsing, AnEmptyViewSaysWhyItCannotBeExported) {
  press(Qt::Key_2, Qt::ControlModifier);
  ASSERT_EQ(current_view(), "timeline");
  press(Qt::Key_E, Qt::ControlModifier);
  EXPECT_THAT(notice("error"), HasSubstr("nothing to export"));
}

TEST_F(Browsing, FilteredResultsAreExportedAsCsv) {
  type("filter", "select OffsetT=I32 2^16");
  wait_for_rows(1);
  press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
  choose_path(path("rows.csv"));
  wait_until([&] { return std::filesystem::exists(path("rows.csv")); }, "the table");
  EXPECT_EQ(read_file(path("rows.csv")), "Benchmark,OffsetT,Elements,Time (s)\nselect,I32,2^16,8e-06\n");
}

TEST_F(Browsing, ALowViewGivesItsHeightToTheChartUntilThereIsRoom) {
  const auto* parts = find("view_impact").findChild<QSplitter*>();
  window().resize(1024, 600);
  wait_until([&] { return parts->sizes().back() < 40; }, "the tables to fold");
  window().resize(1600, 1000);
  wait_until([&] { return parts->sizes().back() > 50; }, "the tables to return");
}

TEST_F(Browsing, AFoldedTableOpensAndShutsAtAClickOnItsTab) {
  auto& tables = *find("view_impact").findChild<QTabWidget*>();
  window().resize(1024, 600);
  wait_until([&] { return tables.count() > 0 && tables.height() < 40; }, "the tables to fold");
  const auto click_tab = [&] {
    QTest::mouseClick(tables.tabBar(), Qt::LeftButton, {}, tables.tabBar()->tabRect(0).center());
  };
  click_tab();
  EXPECT_GT(tables.height(), 100);
  click_tab();
  EXPECT_LT(tables.height(), 40);
  EXPECT_GT(tables.height(), 15);
}

TEST_F(Browsing, MarkupInANameStaysTextInItsTooltip) {
  Dataset marked = offset_results();
  marked.measurements[0].benchmark = "<img src=x>scan<int>";
  save_dataset(marked, path("marked.kscope"));
  open_file(path("marked.kscope"));
  wait_for_rows(8);
  QTextDocument tooltip;
  tooltip.setHtml(find<QTableView>("results").model()->index(0, 0).data(Qt::ToolTipRole).toString());
  EXPECT_THAT(tooltip.toPlainText().toStdString(), HasSubstr("<img src=x>scan<int>"));
}

TEST_F(Browsing, TheThemeAndTheSizeAreRemembered) {
  window().findChild<QAction*>("action_theme_dark")->trigger();
  window().resize(780, 560);
  ASSERT_TRUE(window().close());
  set_theme(ThemeKind::light);
  start_window();
  EXPECT_EQ(theme().kind, ThemeKind::dark);
  EXPECT_EQ(window().size(), QSize(780, 560));
}

TEST_F(Browsing, TheHelpSheetListsTheMenusKeys) {
  press(Qt::Key_F1);
  find("cancel");
  QStringList texts;
  for (const auto* text : QApplication::activeModalWidget()->findChildren<QLabel*>()) texts << text->text();
  EXPECT_EQ(texts.value(texts.indexOf("Ctrl+E") + 1), "Export View");
  EXPECT_LT(QApplication::activeModalWidget()->width(), 1024);
}

TEST_F(Browsing, EveryControlThatTakesTheFocusHasAnAccessibleName) {
  for (QWidget* widget : window().findChildren<QWidget*>()) {
    const bool is_inner_part = widget->objectName().startsWith("qt_") || widget->window() != &window() ||
                               widget->inherits("QTabBar") || widget->focusProxy() != nullptr;
    // Such a table takes its name from its content.
    const bool is_unfilled_table = widget->inherits("ks::TableView") && !widget->isVisible();
    if (is_inner_part || is_unfilled_table || (widget->focusPolicy() & Qt::TabFocus) == 0) continue;
    const QAccessibleInterface* face = QAccessible::queryAccessibleInterface(widget);
    EXPECT_FALSE(widget->accessibleName().isEmpty() && face->text(QAccessible::Name).isEmpty())
        << widget->metaObject()->className() << " " << widget->objectName().toStdString() << " in "
        << widget->parent()->metaObject()->className();
  }
}

}  // namespace
}  // namespace ks::test
