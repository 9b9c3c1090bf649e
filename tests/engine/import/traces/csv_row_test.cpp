#include "engine/import/traces/csv/csv_row.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <tuple>

#include "engine/import/limits.h"
#include "engine/import/traces/byte_scan.h"

namespace ks::test {
namespace {

/// Long plain runs among the marks, so that cells and quotes cross the scan's 64-byte blocks.
std::string random_row_text(std::mt19937& random, std::string_view marks, std::size_t pieces) {
  std::string text;
  for (; pieces > 0; --pieces) {
    text.append(random() % 4 == 0 ? random() % 150 : 0, 'x');
    text += marks[random() % marks.size()];
  }
  return text;
}

std::string quoted_cell(std::string_view cell) {
  std::string text = "\"";
  for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
  return text + '"';
}

std::vector<std::string> scanned_cells(const CsvRow& row) {
  std::vector<std::string> cells(row.size());
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = undouble_quotes(row[i]);
  return cells;
}

TEST(CsvRow, EachScanFindsTheCellsThatWereWritten) {
  std::mt19937 random(11);
  for (int round = 0; round < 500; ++round) {
    const char separator = ",;\t|"[round % 4];
    std::vector<std::string> cells(1 + random() % 8);
    std::string line;
    for (std::string& cell : cells) {
      const bool is_quoted = random() % 2 == 0;
      cell = random_row_text(random, is_quoted ? ",;\t|\"\n\xb5" : "a7\xb5", random() % 4);
      line += is_quoted ? quoted_cell(cell) : cell;
      line += separator;
    }
    line.back() = '\n';
    const PaddedText text(line + "the,\"next,row\n");
    for (const RowScan scan : {RowScan::portable, fastest_row_scan()}) {
      CsvRow row(separator, cells.size(), scan);
      ASSERT_EQ(row.read(text.view(), true), line.size()) << line;
      ASSERT_EQ(scanned_cells(row), cells) << line;
      ASSERT_EQ(row.lines(), std::ranges::count(line, '\n')) << line;
    }
  }
}

TEST(CsvRow, BothScansAgreeOnAnyJumble) {
  if (fastest_row_scan() != RowScan::avx2) GTEST_SKIP() << "this processor has no AVX2";
  std::mt19937 random(12);
  for (int round = 0; round < 500; ++round) {
    const char separator = ",; "[round % 3];
    const std::size_t columns = 1 + random() % 4;
    const bool last = random() % 2 == 0;
    const PaddedText text(random_row_text(random, {",,;; \"\"\n\r\0\xac\xa2", 12}, random() % 60));
    CsvRow portable(separator, columns, RowScan::portable);
    CsvRow avx2(separator, columns, RowScan::avx2);
    for (std::string_view rest = text.view(); !rest.empty();) {
      const std::size_t length = portable.read(rest, last);
      ASSERT_EQ(avx2.read(rest, last), length) << rest;
      if (length == 0) break;
      ASSERT_EQ(std::tuple(scanned_cells(avx2), avx2.lines(), avx2.cut_off()),
                std::tuple(scanned_cells(portable), portable.lines(), portable.cut_off()))
          << rest;
      rest.remove_prefix(length);
    }
  }
}

TEST(CsvRow, EachScanStopsCountingJustPastTheLimitOfColumns) {
  const PaddedText text(std::string(3 * limits::csv_columns, ',') + "\n");
  for (const RowScan scan : {RowScan::portable, fastest_row_scan()}) {
    CsvRow row(',', 3, scan);
    EXPECT_EQ(row.read(text.view(), true), text.view().size());
    EXPECT_EQ(row.size(), limits::csv_columns + 1);
  }
}

TEST(ByteScan, WordsAndVectorsMarkExactlyTheEqualBytes) {
  std::mt19937 random(13);
  for (int round = 0; round < 5000; ++round) {
    const auto wanted = static_cast<char>(round);
    std::array<char, 16> bytes{};
    std::uint32_t expected = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      // Bytes that differ in the lowest or the highest bit are those that a carry would confuse.
      const std::array<unsigned, 5> flips{0, 0x01, 0x80, 0x81, static_cast<unsigned>(random())};
      bytes[i] = static_cast<char>(static_cast<unsigned char>(wanted) ^ flips[random() % flips.size()]);
      if (bytes[i] == wanted) expected |= 1U << i;
    }
    ASSERT_EQ(match_16_by_words(bytes.data(), wanted), expected);
    ASSERT_EQ(match_16(bytes.data(), wanted), expected);
  }
}

}  // namespace
}  // namespace ks::test
