#include "engine/import/benchmarks/tables/surroundings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "engine/base/text.h"
#include "engine/import/benchmarks/columns/heading_words.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/text/characters.h"

namespace ks::benchmarks {
namespace {

/// How many lines of prose may lie between a name and its table.
constexpr int reach_of_a_heading = 6;
constexpr int reach_of_a_program = 20;
constexpr std::size_t longest_prose_line = 2000;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words,
                             [&](std::string_view other) { return equals_ignoring_case(word, other); });
}

std::string_view strip_marks(std::string_view text, std::string_view marks) {
  const auto begin = text.find_first_not_of(marks);
  if (begin == std::string_view::npos) return {};
  return text.substr(begin, text.find_last_not_of(marks) - begin + 1);
}

/// The words of a heading, a list item or a folded section's summary.
std::string_view without_markup(std::string_view text) {
  if (const auto open = text.find("<summary>"); open != std::string_view::npos) {
    text = text.substr(open + 9);
    text = text.substr(0, text.find("</summary>"));
  }
  return strip_marks(text, " \t#*`,;\"");
}

bool is_identifier(std::string_view text) {
  const auto is_name_character = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == ':' || c == '-';
  };
  return !text.empty() && is_letter(text[0]) && !text.ends_with(':') && !text.ends_with('.') &&
         std::ranges::all_of(text, is_name_character);
}

/// "[0] NVIDIA H100" gives {"0", "NVIDIA H100"}.
std::optional<std::pair<std::string_view, std::string_view>> parse_indexed_device(std::string_view text) {
  const auto close = text.find("] ");
  if (!text.starts_with('[') || close > 4 || !parse_integer(text.substr(1, close - 1))) return std::nullopt;
  const std::string_view name = strip_marks(text.substr(close + 1), " `");
  // The list of benchmarks that nvbench prints on request is numbered in the same way.
  if (name.empty() || name.size() > 80 || name.ends_with("configurations)")) return std::nullopt;
  if (!is_letter(name[0]) || name.find("://") != std::string_view::npos) return std::nullopt;
  return std::pair(text.substr(1, close - 1), name);
}

/// The full name of a data-centre GPU that prose calls by its model.
std::string gpu_named(std::string_view word) {
  constexpr std::array<std::string_view, 13> nvidia{"P100", "V100",  "A30",  "A100", "L40S",  "H100", "H200",
                                                    "H800", "GH200", "B100", "B200", "GB200", "B300"};
  if (std::ranges::find(nvidia, word) != nvidia.end()) return fmt::format("NVIDIA {}", word);
  const bool is_instinct = word.starts_with("MI") && word.size() >= 4 && word.size() <= 6 &&
                           is_digit(word[2]) && is_digit(word[3]);
  return is_instinct ? fmt::format("AMD Instinct {}", word) : "";
}

}  // namespace

bool Surroundings::observe(const Line& line) {
  if (line.text.size() > longest_prose_line) return false;
  const std::string_view text = without_markup(line.text);
  const bool is_heading =
      trim(line.text).starts_with('#') || line.text.find("<summary>") != std::string_view::npos;
  if (++lines_since_heading_ > reach_of_a_heading) caption_.heading.clear();
  if (++lines_since_program_ > reach_of_a_program) caption_.program.clear();

  const bool names_device = read_device_heading(text);
  if (!names_device && !log_.observe(line.number, text, results_)) {
    const auto colon = std::min(text.find(':'), text.size());
    const auto value = trim(text.substr(std::min(colon + 1, text.size())));
    if (!read_banner_field(trim(text.substr(0, colon)), value)) read_prose(line, text);
    read_command_line(text);
    read_side_label(line, text);
    const bool is_name =
        is_heading || (is_identifier(text) && text.find_first_of("_.:") != std::string_view::npos);
    // "# Source: lab" is a comment above a CSV file.
    const bool is_comment = line.text.starts_with("# ") && text.find(": ") != std::string_view::npos;
    if (is_name && !is_comment) set_heading(text);
  }
  previous_ = text;
  return names_device || is_heading;
}

void Surroundings::set_heading(std::string_view heading) {
  if (is_one_of(heading, {"Results", "Benchmark Results", "Devices", "Log", "Summary", "Details"})) return;
  caption_.heading = last_heading_ = heading;
  lines_since_heading_ = 0;
}

void Surroundings::set_device(std::string name, std::string cmp_name) {
  caption_.device = std::move(name);
  caption_.cmp_device = std::move(cmp_name);
  device_mentioned_at_.reset();
  device_awaits_table_ = true;
}

bool Surroundings::read_device_heading(std::string_view text) {
  const auto versus = text.find(" vs. [");
  const auto device = parse_indexed_device(text.substr(0, versus));
  if (!device) return false;
  const auto other =
      versus == std::string_view::npos ? std::nullopt : parse_indexed_device(text.substr(versus + 5));
  std::string name = results_.device_name(device->second, device->first);
  set_device(std::move(name), other ? results_.device_name(other->second, other->first) : "");
  caption_.device_index = device->first;
  // Copied from a rendered page, the benchmark's heading is a bare word.
  if (is_identifier(previous_)) set_heading(previous_);
  if (caption_.heading.empty()) set_heading(std::string(last_heading_));
  return true;
}

/// "Before:", "### With this PR" or "Results on main".
void Surroundings::read_side_label(const Line& line, std::string_view text) {
  const auto words = split_words(text);
  const bool introduces = text.ends_with(':');
  // CCCL heads its tables "base", and a name such as "main_loop" is no word.
  if (words.size() > (introduces ? 25 : 8) || text == "base" || line.text.find('|') != std::string_view::npos)
    return;
  std::string prose;
  for (const std::string_view word : words) {
    if (word.find_first_of("_<=") == std::string_view::npos &&
        (word.find('/') == std::string_view::npos || word.size() < 4))
      prose.append(word).append(" ");
  }
  const SideWords side = read_side_words(prose);
  const auto has_any = [&](std::string_view others) {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return is_among(strip_marks(word, "*:.,()"), others); });
  };
  // "Faster than before" speaks of the other table.
  const bool is_relative = has_any("than vs versus against compared");
  const bool is_neutral = has_any("current currently");
  if ((!side.is_mentioned && !is_neutral) || (!side.is_plain && !introduces && words.size() > 5)) return;
  results_.add_label({line.number, is_relative ? Age::unsaid : side.age, std::string(text), last_heading_});
}

bool Surroundings::read_banner_field(std::string_view name, std::string_view value) {
  const bool follows_label = previous_ == "GPU:" && value.empty();
  const bool is_first_listed = name == "Device ID 0";
  if (follows_label || is_first_listed ||
      is_one_of(name, {"Device", "Device name", "[HIP] Device name", "hdp_name"})) {
    const std::string_view device = follows_label ? name : trim(value.substr(0, value.find("--")));
    if (!device.empty() && !parse_integer(device)) set_device(std::string(device));
  } else if (is_one_of(name, {"Global Memory Bus Peak", "Memory bandwidth", "Peak Memory Bandwidth"})) {
    const auto figure = parse_quantity(value);
    if (figure && contains_ignoring_case(figure->unit, "GB/s")) {
      results_.describe_device({.name = caption_.device, .peak_bytes_per_s = figure->number * 1e9});
    }
  } else if (name == "Compute throughput") {
    results_.describe_device({.name = caption_.device, .peak_flops_per_s = parse_rate(value)});
  } else if (is_one_of(name, {"SM Version", "Number of SMs", "SM Default Clock Rate", "L2 Cache Size",
                              "ECC Enabled", "CUDA driver version", "Driver version", "GPU clock rate",
                              "Buffer size", "Trade-off type", "rocBLAS version", "hipBLAS version",
                              "Load Average"})) {
    results_.add_fact(std::string(name), value);
  } else {
    return name.starts_with("Device ID ");
  }
  return true;
}

void Surroundings::read_command_line(std::string_view text) {
  if (text.find("-bench ") == std::string_view::npos) return;
  const auto words = split_words(text);
  const auto argument_of = [&](std::initializer_list<std::string_view> flags) {
    const auto flag = std::ranges::find_first_of(words, flags);
    return flag == words.end() || flag + 1 == words.end() ? "" : std::string(flag[1]);
  };
  caption_.function = argument_of({"-f", "--function"});
  caption_.precision = argument_of({"-r", "--precision", "--a_type"});
}

void Surroundings::read_prose(const Line& line, std::string_view text) {
  std::set<std::string> gpus;
  for (const std::string_view raw : split_words(text)) {
    const std::string_view word = strip_marks(raw, "`*'\"()[],.:;!?");
    if (word.find(".bench.") != std::string_view::npos && is_identifier(word)) {
      caption_.program = word;
      lines_since_program_ = 0;
    }
    if (std::string gpu = gpu_named(word); !gpu.empty() && caption_.device.find(word) == std::string::npos) {
      gpus.insert(std::move(gpu));
    }
  }
  // A banner or heading that no table has used yet is better evidence than prose.
  if (gpus.empty() || device_awaits_table_) return;
  caption_.device = gpus.size() == 1 ? *gpus.begin() : "";
  caption_.cmp_device.clear();
  device_mentioned_at_ = line.number;
}

Caption Surroundings::take_caption() {
  Caption caption = caption_;
  caption.log = log_.find(caption.heading);
  if (device_mentioned_at_ && !caption.device.empty()) {
    results_.add_fact("Device",
                      fmt::format("{}, going by the text of line {}", caption.device, *device_mentioned_at_));
  }
  device_awaits_table_ = false;
  caption_.heading.clear();
  caption_.program.clear();
  previous_ = {};
  return caption;
}

}  // namespace ks::benchmarks
