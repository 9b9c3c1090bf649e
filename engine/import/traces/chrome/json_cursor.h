// Walks JSON without building anything. Unlike a library parser, it can start at any value, leaves numbers
// as text, and a failure spoils nothing but the value at hand.
#pragma once

#include <bit>
#include <string>
#include <string_view>

#include "engine/import/limits.h"
#include "engine/import/traces/byte_scan.h"

namespace ks {

/// Lenient where PyTorch is: any escape or control character in a string, and words such as NaN.
/// After a failure, position() is where it happened.
class JsonCursor {
 public:
  /// `text` must lie within a padded text.
  explicit JsonCursor(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

  const char* position() const { return at_; }
  bool at_end() const { return at_ >= end_; }
  bool too_deep() const { return depth_ > limits::json_depth; }

  /// The next character that is not white space; '\0' at the end.
  char peek() {
    while (is_space(*at_)) ++at_;
    return *at_;
  }
  bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  /// A string gives its content, with escapes as they are; any other value gives its whole text.
  bool value(std::string_view& text) {
    const char first = peek();
    if (first == '"') return string(text);
    const char* begin = at_;
    if (first == '{' || first == '[') {
      if (!skip_container()) return false;
    } else {
      while (is_word_character(*at_)) ++at_;
    }
    text = {begin, at_};
    return !text.empty();
  }
  bool skip_value() {
    std::string_view ignored;
    return value(ignored);
  }

  /// `member(key)` must consume the value, and returns false on failure.
  template <class Member>
  bool object(Member member) {
    return container('{', '}', [&] {
      std::string_view key;
      return peek() == '"' && string(key) && take(':') && member(key);
    });
  }
  template <class Element>
  bool array(Element element) {
    return container('[', ']', element);
  }

 private:
  static bool is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
  static bool is_word_character(char c) {
    return (c >= '0' && c <= '9') || c == '.' || c == '-' || c == '+' ||
           ((c | ' ') >= 'a' && (c | ' ') <= 'z');
  }

  template <class Item>
  bool container(char open, char close, Item item) {
    if (!take(open) || ++depth_ > limits::json_depth) return false;
    while (!take(close)) {
      if (!item() || !(take(',') || peek() == close)) return false;
    }
    --depth_;
    return true;
  }

  bool string(std::string_view& text) {
    const char* begin = ++at_;
    while (at_ < end_) {
      const std::uint32_t stops = match_16(at_, '"') | match_16(at_, '\\');
      if (stops == 0) {
        at_ += 16;
        continue;
      }
      at_ += std::countr_zero(stops);
      if (*at_ == '"') {
        text = {begin, at_++};
        return true;
      }
      at_ += 2;
    }
    at_ = end_;
    return false;
  }

  bool skip_container();

  const char* at_;
  const char* end_;
  int depth_ = 0;
};

/// An escape that JSON does not know stays as it is, as in a Windows path.
std::string unescape_json(std::string_view raw);

}  // namespace ks
