#include "widgets/tables/table_view.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QTest>

namespace ks::test {
namespace {

std::string copied_from(TableView& view) {
  QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
  return QApplication::clipboard()->text().toStdString();
}

TEST(TableView, SortsByNumberKeepsTheSelectionAndCopiesFormulasAsText) {
  TableView view;
  view.set_table(
      {"Times", {{"Name"}, {"Time"}}, {{"=1+1", {2e-3, "2 ms"}}, {"none", ""}, {"quick", {9e-6, "9 µs"}}}});
  view.show();
  QHeaderView* header = view.horizontalHeader();
  view.select_rows({0});
  QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(1) + 15, 5});
  EXPECT_THAT(view.selected_rows(), testing::ElementsAre(0));
  QTest::keyClick(&view, Qt::Key_Escape);
  EXPECT_EQ(copied_from(view), "Name\tTime\nquick\t9 µs\n'=1+1\t2 ms\nnone\t\n");
}

TEST(TableView, AShortenedNameIsWholeInItsTooltipAndOnCopy) {
  Cell name("scan");
  name.whole_text = "cub::scan(int)";
  TableView view;
  view.set_table({"Kernels", {{"Name"}}, {{name}}});
  EXPECT_TRUE(view.model()->index(0, 0).data(Qt::ToolTipRole).toString().contains("cub::scan(int)"));
  EXPECT_EQ(copied_from(view), "Name\ncub::scan(int)\n");
}

TEST(TableView, ASelectionInThousandsOfPiecesLooksAndActsLikeAnyOther) {
  Table table{"Rows", {{"Name"}}, std::vector<std::vector<Cell>>(4000, {""})};
  std::vector<std::size_t> even_rows;
  for (std::size_t row = 0; row < table.rows.size(); row += 2) even_rows.push_back(row);
  TableView view;
  view.set_table(std::move(table));
  view.show();
  const auto centre_of = [&](int row) { return view.visualRect(view.model()->index(row, 0)).center(); };
  const auto color_of = [&](int row) { return view.viewport()->grab().toImage().pixel(centre_of(row)); };
  view.select_rows({0, 2});
  const QRgb selected = color_of(2);
  ASSERT_NE(color_of(4), selected);

  view.select_rows(even_rows);
  EXPECT_EQ(view.selected_rows(), even_rows);
  EXPECT_EQ(color_of(4), selected);
  EXPECT_NE(color_of(3), selected);
  QTest::mouseClick(view.viewport(), Qt::LeftButton, Qt::ControlModifier, centre_of(1));
  EXPECT_EQ(view.selected_rows().size(), 2001U);
  QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, centre_of(3));
  EXPECT_THAT(view.selected_rows(), testing::ElementsAre(3));
}

}  // namespace
}  // namespace ks::test
