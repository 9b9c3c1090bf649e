#include "engine/import/benchmarks/tables/lines.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "engine/base/text.h"
#include "engine/import/input/encoding.h"
#include "engine/import/text/cells.h"
#include "engine/import/text/characters.h"

namespace ks::benchmarks {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 10> plain_spellings{{{"\uff08", "("},
                                                                                         {"\uff09", ")"},
                                                                                         {"\u2503", "|"},
                                                                                         {"\u2506", "|"},
                                                                                         {"\u00a0", " "},
                                                                                         {"\u202f", " "},
                                                                                         {"\u2009", " "},
                                                                                         {"\u200b", ""},
                                                                                         {"\u2212", "-"},
                                                                                         {"\u2502", "|"}}};

std::string with_replaced(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string result;
  for (auto at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
    result.append(text.substr(0, at)).append(replacement);
    text.remove_prefix(at + old.size());
  }
  return result.append(text);
}

/// "2025-03-04T09:11:35.1234567Z ", as CI services put before every line.
std::string_view without_log_time(std::string_view line) {
  if (line.size() < 20 || line[4] != '-' || line[10] != 'T' || line[13] != ':') return line;
  const auto end = line.find_first_not_of("0123456789-:.T");
  if (end == std::string_view::npos || line[end] != 'Z') return line;
  return line.substr(end + 1);
}

std::string_view without_quote_marks(std::string_view line) {
  while (line.starts_with("> ") || line.starts_with(">>") || line.starts_with(">|")) {
    line.remove_prefix(line[1] == ' ' ? 2 : 1);
  }
  return line;
}

struct Gutter {
  std::int64_t number = 0;
  std::size_t width = 0;
};

/// "12", "  12<tab>", "12: " or "12 | ".
std::optional<Gutter> find_gutter(std::string_view line) {
  const auto begin = std::min(line.find_first_not_of(' '), line.size());
  auto end = std::min(line.find_first_not_of("0123456789", begin), line.size());
  const auto number = end - begin < 10 ? parse_integer(line.substr(begin, end - begin)) : std::nullopt;
  if (!number) return std::nullopt;
  if (line.substr(end).starts_with(" |")) ++end;
  if (end == line.size()) return Gutter{*number, end};
  if (std::string_view(" \t:|").find(line[end]) == std::string_view::npos) return std::nullopt;
  return Gutter{*number, end + 1};
}

/// A first column that counts up is data, unless the table's header is numbered too.
bool holds_numbered_header(std::span<const Line> run) {
  return std::ranges::any_of(run, [](const Line& line) {
    const std::string lower = to_lower(line.text);
    constexpr std::array marks{"noise", "flops", "iterations", "status", "/i32"};
    return std::ranges::any_of(marks,
                               [&](const char* mark) { return lower.find(mark) != std::string::npos; });
  });
}

void remove_gutters(std::vector<Line>& lines) {
  for (std::size_t begin = 0; begin < lines.size();) {
    const auto first = find_gutter(lines[begin].text);
    std::size_t end = begin + 1;
    for (; first && end < lines.size(); ++end) {
      const auto next = find_gutter(lines[end].text);
      if (!next || next->number - first->number != lines[end].number - lines[begin].number) break;
    }
    const std::span run(&lines[begin], end - begin);
    if (run.size() > 1 && (run.size() == lines.size() || holds_numbered_header(run))) {
      for (Line& line : run) line.text.remove_prefix(find_gutter(line.text).value_or(Gutter{}).width);
    }
    begin = end;
  }
}

bool is_markdown_rule(std::string_view line) {
  return line.find_first_not_of("|-: \t") == std::string_view::npos &&
         line.find('|') != std::string_view::npos && line.find('-') != std::string_view::npos;
}

bool says_nothing(const Line& line) {
  const std::string_view text = trim(line.text);
  // torch.utils.benchmark's rule under a header.
  if (text.starts_with("1 threads: --")) return true;
  // A number at the very end may be all that is left of a row.
  if (text.starts_with("```") || (parse_integer(text) && !line.is_unfinished)) return true;
  return std::ranges::none_of(text, [](char c) { return is_letter(c) || is_digit(c); });
}

}  // namespace

std::optional<std::string> without_decoration(std::string_view text) {
  std::optional<std::string> plain;
  const auto holds = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  if (holds("\x1b")) text = plain.emplace(strip_ansi(text));
  const auto respell = [&](std::string_view old, std::string_view replacement) {
    if (holds(old)) text = plain.emplace(with_replaced(text, old, replacement));
  };
  if (!holds("\n")) respell("\r", "\n");
  for (const auto& [old, replacement] : plain_spellings) respell(old, replacement);
  return plain;
}

std::vector<Line> split_lines(std::string_view text, Collector& results) {
  std::vector<Line> lines;
  for (LineNumber number = 1; !text.empty(); ++number) {
    const auto end = text.find('\n');
    std::string_view line = text.substr(0, end);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    if (line.find('\0') != std::string_view::npos) {
      results.skip_row(number, "line holds a NUL byte, so it is damaged", Loss::skipped);
      continue;
    }
    while (line.ends_with('\r')) line.remove_suffix(1);
    // A terminal shows only what follows a carriage return, which is how progress lines vanish.
    line.remove_prefix(line.rfind('\r') + 1);
    line = without_quote_marks(without_log_time(line));
    if (!trim(line).empty()) lines.push_back({number, line, end == std::string_view::npos});
  }
  remove_gutters(lines);
  for (std::size_t i = 0; i + 1 < lines.size(); ++i)
    lines[i].is_underlined =
        is_markdown_rule(lines[i + 1].text) && (i == 0 || !is_markdown_rule(lines[i - 1].text));
  std::erase_if(lines, says_nothing);
  return lines;
}

}  // namespace ks::benchmarks
