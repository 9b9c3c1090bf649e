#include "engine/import/benchmarks/run_name.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/text/characters.h"

namespace ks::benchmarks {
namespace {

/// A longer name stays whole, which bounds the work and the number of axes.
constexpr std::size_t longest_split_name = 4096;
constexpr int deepest_parameter_nesting = 8;

/// Calls `visit` with the position of each character that no brackets or quotes enclose.
template <class Visit>
void visit_top_level(std::string_view text, const Visit& visit) {
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (depth > 0 && std::string_view(">)]}").find(c) != std::string_view::npos) --depth;
    if (depth == 0) visit(at);
    const bool is_shift =
        text.substr(at).starts_with("<< ") || (at > 0 && text.substr(at - 1).starts_with("<< "));
    if (!is_shift && std::string_view("<([{").find(c) != std::string_view::npos) ++depth;
  }
}

std::vector<std::string_view> split_top_level(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  std::size_t begin = 0;
  visit_top_level(text, [&](std::size_t at) {
    const bool is_decimal_point = separator == '.' && at + 1 < text.size() && is_digit(text[at + 1]);
    if (text[at] != separator || is_decimal_point) return;
    pieces.push_back(trim(text.substr(begin, at - begin)));
    begin = at + 1;
  });
  pieces.push_back(trim(text.substr(begin)));
  std::erase(pieces, std::string_view());
  return pieces;
}

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  return text.size() >= 2 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2)
                                                                          : text;
}

struct Parameter {
  std::string_view key;
  std::string_view value;
};

/// "key:value" or "key=value". The "::" of a C++ name divides nothing.
std::optional<Parameter> parse_parameter(std::string_view text) {
  // A key may be a formula, as in "log2(N):8".
  const auto formula = text.find("):");
  const bool has_formula =
      formula != std::string_view::npos && is_letter(text[0]) && text.find_first_of(":=<[{.") > formula;
  const auto mark = has_formula ? formula + 1 : text.find_first_of(":=<([{");
  if (mark == 0 || mark == std::string_view::npos || (text[mark] != ':' && text[mark] != '='))
    return std::nullopt;
  if (text.substr(mark).starts_with("::") && !text.substr(mark).starts_with(":::")) return std::nullopt;
  return Parameter{unquoted(text.substr(0, mark)), trim(text.substr(mark + 1))};
}

bool is_braced(std::string_view text) {
  return text.starts_with('{') && text.ends_with('}');
}

void add_parameters(Axes& axes, std::string_view list, const std::string& prefix = {}, int depth = 0) {
  for (const std::string_view item : split_top_level(list, ',')) {
    const auto parameter = parse_parameter(item);
    if (!parameter) {
      add_axis(axes, prefix + "T", item);
    } else if (is_braced(parameter->value) && depth < deepest_parameter_nesting) {
      add_parameters(axes, parameter->value.substr(1, parameter->value.size() - 2),
                     fmt::format("{}{}.", prefix, parameter->key), depth + 1);
    } else {
      add_axis(axes, prefix + canonical_axis_name(parameter->key), parameter->value);
    }
  }
}

void extend_benchmark(RunName& run, char separator, std::string_view words) {
  if (words.empty()) return;
  if (!run.benchmark.empty()) run.benchmark += separator;
  run.benchmark += words;
}

/// Moves the lists in "scan<int>(size:8)" to the axes, and returns "scan".
std::string take_lists(std::string_view piece, Axes& axes) {
  std::string words;
  std::size_t taken = 0;
  std::size_t open = std::string_view::npos;
  visit_top_level(piece, [&](std::size_t at) {
    if (open != std::string_view::npos) {
      add_parameters(axes, piece.substr(open + 1, at - open - 1));
      words += piece.substr(taken, open - taken);
      taken = at + 1;
      open = std::string_view::npos;
    } else if (std::string_view("<({").find(piece[at]) != std::string_view::npos) {
      open = at;
    }
  });
  words += piece.substr(taken);
  return std::string(trim(words));
}

bool is_run_option(std::string_view segment) {
  constexpr std::array starts{"iterations:", "repeats:", "min_time:", "min_warmup_time:"};
  const std::string lower = to_lower(segment);
  return lower == "manual_time" || lower == "real_time" || lower == "process_time" ||
         std::ranges::any_of(starts, [&](const char* start) { return lower.starts_with(start); });
}

/// rocPRIM's default names are its parameters without their keys: "device,scan,false,int,<256,4>".
bool read_bare_parameters(std::string_view segment, RunName& run) {
  constexpr std::array<std::string_view, 4> levels{"device", "block", "warp", "na"};
  auto values = split_top_level(segment, ',');
  if (values.size() < 3 || std::ranges::find(levels, values[0]) == levels.end()) return false;
  // The algorithm comes second, but for batch_memcpy, which puts sizes and a type before it.
  const auto algorithm = std::find_if(values.begin() + 1, values.end() - 2, [](std::string_view value) {
    return !is_digit(value[0]) && !value.ends_with("_t");
  });
  run.benchmark = fmt::format("{}_{}", values[0], *algorithm);
  values.erase(algorithm);
  for (std::size_t i = 1; i + 1 < values.size(); ++i) add_axis(run.axes, "T", values[i]);
  add_axis(run.axes, "cfg", values.back());
  return true;
}

/// rocThrust's are too: "reduce,basic,int8_t,1 << 16".
bool read_rocthrust_parameters(std::string_view segment, RunName& run) {
  const auto values = split_top_level(segment, ',');
  const auto is_size = [](std::string_view value) { return value.starts_with("1 << "); };
  if (values.size() < 3 || std::ranges::none_of(values, is_size)) return false;
  run.benchmark = values[0];
  for (std::size_t i = 1; i < values.size(); ++i)
    add_axis(run.axes, is_size(values[i]) ? "elements" : (i == 1 ? "subalgo" : "T"), values[i]);
  return true;
}

void read_name_segment(std::string_view segment, bool is_first, RunName& run) {
  if (is_first && (read_bare_parameters(segment, run) || read_rocthrust_parameters(segment, run))) return;
  if (!is_first && parse_real(segment)) return add_axis(run.axes, "Arg", segment);
  if (!is_first && parse_parameter(segment)) return add_parameters(run.axes, segment);
  char separator = '/';
  for (const std::string_view piece : split_top_level(segment, '.')) {
    if (separator == '.' && parse_parameter(piece)) {
      add_parameters(run.axes, piece);
    } else {
      extend_benchmark(run, separator, take_lists(piece, run.axes));
    }
    separator = '.';
  }
}

}  // namespace

void add_axis(Axes& axes, const std::string& name, std::string_view value) {
  std::string free_name = name;
  for (int count = 2; axes.find(free_name); ++count) free_name = fmt::format("{}{}", name, count);
  axes.set(free_name, axis_value(unquoted(value)));
}

bool is_parameter_list(std::string_view text) {
  if (text.size() > longest_split_name || text.find('=') == std::string_view::npos) return false;
  return std::ranges::all_of(split_top_level(text, ','), [](std::string_view item) {
    return is_letter(item[0]) && std::ranges::count(item, '=') == 1 && parse_parameter(item);
  });
}

RunName split_run_name(std::string_view name) {
  if (name.size() > longest_split_name) return {std::string(name)};
  RunName run;
  bool is_first = true;
  for (const std::string_view segment : split_top_level(name, '/')) {
    if (!is_first && is_run_option(segment)) {
      run.options.append(run.options.empty() ? "" : "/").append(segment);
    } else {
      read_name_segment(segment, is_first, run);
    }
    is_first = false;
  }
  if (run.benchmark.empty()) {
    for (const char* part : {"lvl", "algo"}) extend_benchmark(run, '_', run.axes.find(part).value_or(""));
    run.axes = run.axes.without("lvl").without("algo");
  }
  if (run.benchmark.empty()) run.benchmark = "results";
  return run;
}

Axes split_parameters(std::string_view list) {
  if (list.size() > longest_split_name) return {{"name", std::string(list)}};
  Axes axes;
  add_parameters(axes, list);
  return axes;
}

}  // namespace ks::benchmarks
