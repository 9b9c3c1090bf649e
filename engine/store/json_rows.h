// Rows of numbers as JSON text, `[[1,2.5],[3,4]]`. One SQLite row holds thousands, and SQL can unpack them.
#pragma once

#include <fmt/compile.h>
#include <fmt/format.h>

#include <charconv>
#include <string>
#include <string_view>

#include "engine/store/row_reader.h"

namespace ks::store {

class JsonRowsWriter {
 public:
  template <class... Numbers>
  void add(Numbers... numbers) {
    text_.push_back(text_.size() == 0 ? '[' : ',');
    char separator = '[';
    ((fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}{}"), separator, numbers), separator = ','), ...);
    text_.push_back(']');
  }

  std::string text() const { return text_.size() == 0 ? "[]" : fmt::to_string(text_) + ']'; }

 private:
  fmt::memory_buffer text_;
};

class JsonRowsReader {
 public:
  /// Takes the row's next column.
  explicit JsonRowsReader(RowReader& row) : row_(row), rest_(row.text()) { expect('['); }

  /// False after the last row.
  template <class... Numbers>
  bool next(Numbers&... numbers) {
    if (rest_ == "]") return false;
    if (!is_first_) expect(',');
    is_first_ = false;
    char separator = '[';
    ((expect(separator), take(numbers), separator = ','), ...);
    expect(']');
    return true;
  }

 private:
  void expect(char letter) {
    if (!rest_.starts_with(letter)) row_.refuse("is not an array of rows");
    rest_.remove_prefix(1);
  }

  template <class Number>
  void take(Number& number) {
    const auto [end, failure] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (failure != std::errc()) row_.refuse("lacks a number");
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
  }

  RowReader& row_;
  std::string_view rest_;
  bool is_first_ = true;
};

}  // namespace ks::store
