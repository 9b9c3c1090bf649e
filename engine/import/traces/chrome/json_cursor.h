// Walks JSON without building anything. Unlike a library parser, it can start at any value, leaves numbers
// as text, and a failure spoils nothing but the value at hand.
#pragma once

#include <array>
#include <bit>
#include <string_view>

#include "engine/import/limits.h"
#include "engine/import/traces/byte_scan.h"

namespace ks {

/// Lenient where PyTorch is: any escape or control character in a string, and words such as NaN.
/// After a failure, position() is where it happened. The small steps are always inlined, as GCC stops
/// inlining in a unity build, and calls then take a third of the time.
class JsonCursor {
 public:
  /// `text` must lie within a padded text.
  explicit JsonCursor(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

  const char* position() const { return at_; }
  bool at_end() const { return at_ >= end_; }
  bool too_deep() const { return depth_ > limits::json_depth; }

  /// The next character that is not white space; '\0' at the end.
  [[gnu::always_inline]] char peek() {
    const char* at = at_;
    while (*at <= ' ' && is_space(*at)) ++at;
    at_ = at;
    return *at;
  }
  [[gnu::always_inline]] bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  /// A string gives its content, with escapes as they are; any other value gives its whole text.
  [[gnu::always_inline]] bool value(std::string_view& text) {
    const char first = peek();
    if (first == '"') return string(text);
    const char* begin = at_;
    if (first == '{' || first == '[') {
      if (!skip_container()) return false;
    } else {
      const char* end = begin;
      while (word_characters[static_cast<unsigned char>(*end)]) ++end;
      at_ = end;
    }
    text = {begin, at_};
    return !text.empty();
  }
  [[gnu::always_inline]] bool skip_value() {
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
  static constexpr std::array<bool, 256> word_characters = [] {
    std::array<bool, 256> table{};
    for (std::size_t c = 0; c < table.size(); ++c) {
      table[c] = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '.' ||
                 c == '-' || c == '+';
    }
    return table;
  }();

  template <class Item>
  bool container(char open, char close, Item item) {
    if (!take(open) || ++depth_ > limits::json_depth) return false;
    while (!take(close)) {
      if (!item() || !(take(',') || peek() == close)) return false;
    }
    --depth_;
    return true;
  }

  [[gnu::always_inline]] bool string(std::string_view& text) {
    const char* begin = at_ + 1;
    for (const char* at = begin; at < end_;) {
      const std::uint32_t stops = match_16(at, '"') | match_16(at, '\\');
      if (stops == 0) {
        at += 16;
        continue;
      }
      at += std::countr_zero(stops);
      if (*at == '"') {
        text = {begin, at};
        at_ = at + 1;
        return true;
      }
      at += 2;
    }
    at_ = end_;
    return false;
  }

  bool skip_container();

  const char* at_;
  const char* end_;
  int depth_ = 0;
};

}  // namespace ks
