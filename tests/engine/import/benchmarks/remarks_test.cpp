// Columns that people add to a table, in every format whose axes are columns.
#include <fmt/format.h>

#include <array>

#include "tests/engine/import/benchmarks/reading.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A row takes its size.
struct TableWithAxes {
  const char* header;
  const char* row;
};

constexpr std::array tables_with_axes{
    TableWithAxes{"N,Samples,GPU Time,Noise", "{},5x,2.5 us,1.00%"},
    TableWithAxes{"N,Ref Time,Ref Noise,Cmp Time,Cmp Noise,Status", "{},1 ms,1.00%,2 ms,1.00%,SLOW"},
    TableWithAxes{"Elements,I32 (us),U64 (us)", "{},2.5,3.5"},
    TableWithAxes{"function,N,hipblas-Gflops,hipblas-us", "dot,{},1.5,2.5"},
};

struct AddedColumn {
  const char* heading;
  std::array<const char*, 2> cells;
  bool comes_first = false;
};

Dataset table_with(const TableWithAxes& table, const AddedColumn& added, std::array<int, 2> sizes) {
  const auto line = [&](std::string_view cells, std::string_view extra) {
    return added.comes_first ? fmt::format("{},{}\n", extra, cells) : fmt::format("{},{}\n", cells, extra);
  };
  return benchmarks_in(line(table.header, added.heading) +
                       line(fmt::format(fmt::runtime(table.row), sizes[0]), added.cells[0]) +
                       line(fmt::format(fmt::runtime(table.row), sizes[1]), added.cells[1]));
}

TEST(AddedColumns, RemarksBecomeNotesAndLeaveTheConfigurationsAsTheyWere) {
  for (const TableWithAxes& table : tables_with_axes) {
    const auto clean = configurations_of(table_with(table, {"", {"", ""}}, {1, 2}));
    for (const AddedColumn& added :
         {AddedColumn{"Notes", {"7", "ok"}, true}, AddedColumn{"Owner", {"ana", "bo"}},
          AddedColumn{"Todo", {"", "rerun"}, true}, AddedColumn{"Why", {"new", "the fan was off"}, true}}) {
      SCOPED_TRACE(fmt::format("{} with {}", table.header, added.heading));
      const Dataset data = table_with(table, added, {1, 2});
      ASSERT_EQ(configurations_of(data), clean);
      EXPECT_EQ(data.measurements.back().note, fmt::format("{}: {}", added.heading, added.cells[1]));
      EXPECT_THAT(warning_lines_of(data),
                  ElementsAre(fmt::format(R"(1: a column was kept as remarks, not as an axis: "{}")",
                                          added.heading)));
    }
  }
}

TEST(AddedColumns, AComputedFigureIsNoAxis) {
  for (const TableWithAxes& table : tables_with_axes) {
    const Dataset data = table_with(table, {"Gain", {"1.05x", "0.98x"}}, {1, 2});
    EXPECT_EQ(data.measurements.at(0).axes.find("Gain"), std::nullopt) << table.header;
    EXPECT_THAT(warning_lines_of(data), ElementsAre(testing::HasSubstr("Gain"))) << table.header;
  }
}

TEST(AddedColumns, RemarksThatAloneTellRowsApartStayAnAxisWithAWarning) {
  for (const TableWithAxes& table : tables_with_axes) {
    const Dataset data = table_with(table, {"note", {"before", "after"}}, {1, 1});
    EXPECT_EQ(data.measurements.front().axes.find("note"), "before") << table.header;
    EXPECT_EQ(data.measurements.back().axes.find("note"), "after") << table.header;
    EXPECT_THAT(warning_lines_of(data), ElementsAre(testing::HasSubstr("some rows differ in nothing else")));
  }
}

TEST(AddedColumns, WordsAmongTheAxesOrUnderAMarkedHeadingAreAnAxis) {
  for (const AddedColumn& added : {AddedColumn{"Pattern", {"random", "random"}, true},
                                   AddedColumn{"Pattern{io}", {"random", "random"}}}) {
    const Dataset data = table_with(tables_with_axes[0], added, {1, 2});
    EXPECT_EQ(data.measurements.at(0).axes.find("Pattern"), "random");
    EXPECT_THAT(warning_lines_of(data), IsEmpty());
  }
}

}  // namespace
}  // namespace ks::test
