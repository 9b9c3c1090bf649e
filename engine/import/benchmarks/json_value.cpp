#include "engine/import/benchmarks/json_value.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/import/benchmarks/collector.h"
#include "engine/import/text/json_escapes.h"

namespace ks::benchmarks {
namespace {

constexpr int deepest_json_nesting = 64;
/// About 100,000 nvbench states, and 2 GB of memory.
constexpr std::size_t most_json_values = 25'000'000;
constexpr char end_of_json = '\0';

bool is_json_word(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  const std::string lower = to_lower(word);
  return parse_real(word) || lower == "true" || lower == "false" || lower == "null" || lower == "nan" ||
         lower == "inf" || lower == "infinity";
}

/// Of the first document, so that one past the limit is refused before its tree fills the memory.
std::pair<std::size_t, std::size_t> count_values_and_bytes(std::string_view text) {
  std::size_t values = 0;
  std::size_t at = 0;
  bool is_quoted = false;
  for (int depth = 0; at < text.size() && (at == 0 || depth > 0) && values <= most_json_values; ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"' || (c == '\n' && is_quoted)) is_quoted = !is_quoted;
    if (is_quoted) continue;
    depth += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
    // Each of these starts a name or a value, unless a container is empty.
    if (c == ',' || c == ':' || c == '{' || c == '[') ++values;
  }
  return {values, at};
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
    if (text_[at_] == '\0') owner.invalid = true;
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
    if (peek() == '{') {
      if (at_ >= counted_to_ && text_.size() > most_json_values) {
        const auto [values, bytes] = count_values_and_bytes(text_.substr(at_));
        counted_to_ = at_ + bytes;
        if (values_ + values > most_json_values) values_ = most_json_values;
      }
      return read_value(0);
    }
    at_ = std::min(text_.find('\n', at_), text_.size());
  }
  return std::nullopt;
}

}  // namespace ks::benchmarks
