// A forgiving JSON reader for result files. Unlike a strict parser it takes Google Benchmark's NaN,
// keeps what came before a cut, confines a syntax error to the record around it, and knows lines.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks::benchmarks {

/// Refers to the text that it was read from.
struct JsonValue {
  enum class Kind : std::uint8_t { missing, word, string, array, object };

  std::string_view key;  ///< As written, where this is a member of an object.
  std::string_view raw;  ///< A word (a number, true, null) or a string's content, as written.
  std::vector<JsonValue> children;
  std::uint32_t line = 0;
  std::uint32_t last_line = 0;
  Kind kind = Kind::missing;
  bool cut_off = false;  ///< The text ends inside this value.
  bool invalid = false;  ///< There is a syntax error inside this value.

  /// The member of that name in any letter case, or a missing value.
  const JsonValue& operator[](std::string_view name) const;
  bool exists() const { return kind != Kind::missing; }
  bool is_container() const { return kind == Kind::array || kind == Kind::object; }
  std::string name() const;
  /// Empty for null, a container or a missing value.
  std::string text() const;
  /// Also reads numbers that are written as strings.
  std::optional<double> number() const;
  /// Throws BadRow unless this is a whole, valid object.
  void check_record() const;
};

/// The objects that start at the beginning of a line of a text, one after another.
class JsonDocuments {
 public:
  JsonDocuments(std::string_view text, std::string file, std::function<void(double)> progress)
      : text_(text), file_(std::move(file)), progress_(std::move(progress)) {}

  /// Throws Error past the limits on nesting and on the number of values.
  std::optional<JsonValue> next();
  /// The text of the object that next() returned.
  std::string_view last_text() const { return text_.substr(document_begin_, at_ - document_begin_); }

 private:
  char peek();
  std::string_view read_string(JsonValue& owner);
  JsonValue read_value(int depth);
  bool read_member(JsonValue& object, int depth);
  void read_children(JsonValue& container, int depth);

  std::string_view text_;
  std::string file_;
  std::function<void(double)> progress_;
  std::size_t document_begin_ = 0;
  std::size_t at_ = 0;
  std::uint32_t line_ = 1;
  std::size_t values_ = 0;
  std::size_t counted_to_ = 0;
};

}  // namespace ks::benchmarks
