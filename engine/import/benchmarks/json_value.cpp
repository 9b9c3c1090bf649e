#include "engine/import/benchmarks/json_value.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/import/benchmarks/collector.h"

namespace ks::benchmarks {
namespace {

constexpr int deepest_json_nesting = 64;
/// About 100,000 nvbench states, and 2 GB of memory.
constexpr std::size_t most_json_values = 25'000'000;
constexpr char end_of_json = '\0';

void append_code_point(std::string& text, std::uint32_t code) {
  if (code >= 0xd800 && code < 0xe000) code = 0xfffd;
  const int extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const std::uint32_t lead = extra == 0 ? 0 : 0xff80U >> extra;
  text += static_cast<char>(lead | (code >> (6 * extra)));
  for (int i = extra - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
}

/// Reads "\u00e9" from the start of `rest`.
std::optional<std::uint32_t> take_code_unit(std::string_view& rest) {
  std::uint32_t code = 0;
  if (rest.size() < 6 || !rest.starts_with("\\u")) return std::nullopt;
  if (std::from_chars(&rest[2], rest.data() + 6, code, 16).ptr != rest.data() + 6) return std::nullopt;
  rest.remove_prefix(6);
  return code;
}

/// An unknown escape stays as it is: old Google Benchmark wrote Windows paths with single backslashes.
std::string unescape_json(std::string_view rest) {
  std::string text;
  while (!rest.empty()) {
    if (auto code = take_code_unit(rest)) {
      if ((*code & 0xfc00) == 0xd800) {
        code = 0x10000 + ((*code & 0x3ff) << 10) + (take_code_unit(rest).value_or(0) & 0x3ff);
      }
      append_code_point(text, *code);
      continue;
    }
    const bool is_escape = rest[0] == '\\' && rest.size() > 1;
    const auto known = is_escape ? std::string_view("\"\\/bfnrt").find(rest[1]) : std::string_view::npos;
    text += known == std::string_view::npos ? rest[0] : "\"\\/\b\f\n\r\t"[known];
    rest.remove_prefix(known == std::string_view::npos ? 1 : 2);
  }
  return text;
}

bool is_json_word(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  const std::string lower = to_lower(word);
  return parse_real(word) || lower == "true" || lower == "false" || lower == "null" || lower == "nan" ||
         lower == "inf" || lower == "infinity";
}

}  // namespace

const JsonValue& JsonValue::operator[](std::string_view name) const {
  static const JsonValue missing;
  const auto found = std::ranges::find_if(
      children, [&](const JsonValue& child) { return equals_ignoring_case(child.key, name); });
  return found == children.end() ? missing : *found;
}

std::string JsonValue::name() const {
  return unescape_json(key);
}

std::string JsonValue::text() const {
  return kind == Kind::word && raw == "null" ? "" : unescape_json(raw);
}

std::optional<double> JsonValue::number() const {
  return parse_real(trim(raw));
}

void JsonValue::check_record() const {
  if (cut_off) throw BadRow("record is cut off");
  if (invalid || kind != Kind::object) throw BadRow("record is not a valid JSON object");
}

char JsonDocuments::peek() {
  for (; at_ < text_.size(); ++at_) {
    if (static_cast<unsigned char>(text_[at_]) > ' ') return text_[at_];
    if (text_[at_] == '\n') ++line_;
  }
  return end_of_json;
}

/// A string ends with its line at the latest, so a stray quote cannot swallow later records.
std::string_view JsonDocuments::read_string(JsonValue& owner) {
  const std::size_t begin = ++at_;
  for (; at_ < text_.size() && text_[at_] != '\n'; ++at_) {
    if (text_[at_] == '"') return text_.substr(begin, at_++ - begin);
    if (text_[at_] == '\\' && at_ + 1 < text_.size() && text_[at_ + 1] != '\n') ++at_;
  }
  owner.invalid = true;
  return text_.substr(begin, at_ - begin);
}

JsonValue JsonDocuments::read_value(int depth) {
  const char first = peek();
  JsonValue value{.line = line_};
  if (depth > deepest_json_nesting || ++values_ > most_json_values) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{}:{}: benchmark JSON may nest {} deep and hold {} values", file_, line_,
                            deepest_json_nesting, format_count(most_json_values)));
  }
  if (values_ % 4096 == 0) progress_(static_cast<double>(at_) / static_cast<double>(text_.size()));
  if (first == '{' || first == '[') {
    value.kind = first == '{' ? JsonValue::Kind::object : JsonValue::Kind::array;
    ++at_;
    read_children(value, depth + 1);
  } else if (first == '"') {
    value.kind = JsonValue::Kind::string;
    value.raw = read_string(value);
  } else {
    const auto end = std::min(text_.find_first_of(",{}[]\" \t\r\n", at_), text_.size());
    value.kind = JsonValue::Kind::word;
    value.raw = text_.substr(at_, end - at_);
    value.invalid = !is_json_word(value.raw);
    at_ = end;
  }
  value.last_line = line_;
  return value;
}

/// False where a brace stands in place of a name: this object lost its end, and the next one starts.
bool JsonDocuments::read_member(JsonValue& object, int depth) {
  if (peek() == '{') return false;
  const JsonValue name = read_value(depth);
  if (name.kind != JsonValue::Kind::string || name.invalid || peek() != ':') {
    object.invalid = true;
    return true;
  }
  ++at_;
  object.children.push_back(read_value(depth));
  object.children.back().key = name.raw;
  return true;
}

void JsonDocuments::read_children(JsonValue& container, int depth) {
  const bool is_object = container.kind == JsonValue::Kind::object;
  while (true) {
    const char next = peek();
    if (next == end_of_json) {
      container.cut_off = true;
      return;
    }
    if (next == ',' || next == (is_object ? '}' : ']')) {
      ++at_;
      if (next != ',') return;
    } else if (next == '}') {
      // The end of a record that lost its start.
      ++at_;
      container.invalid = true;
    } else if (!is_object) {
      container.children.push_back(read_value(depth));
    } else if (next == ']' || !read_member(container, depth)) {
      container.invalid = true;
      return;
    }
    if (!container.children.empty() && container.children.back().invalid) container.invalid = true;
  }
}

std::optional<JsonValue> JsonDocuments::next() {
  while (peek() != end_of_json) {
    document_begin_ = at_;
    if (peek() == '{') return read_value(0);
    at_ = std::min(text_.find('\n', at_), text_.size());
  }
  return std::nullopt;
}

}  // namespace ks::benchmarks
