#include "engine/import/traces/chrome/chrome_values.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/import/traces/exact_number.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

/// "[128, 1, 1]", or ":128,1,1".
Extents chrome_extents(std::string_view text) {
  Extents extents{};
  for (std::uint64_t& extent : extents) {
    if (text.empty()) break;
    text.remove_prefix(1);
    const auto end = std::ranges::find_if(text, [](char c) { return c == ',' || c == ']'; });
    extent = chrome_count(trim({text.begin(), end})).value_or(0);
    text = {end, text.end()};
  }
  return extents;
}

/// "regs:32 static_shared:0 grid:64,1,1 block:128,1,1", or "size:4096 dest:0".
Launch xla_launch(std::string_view details) {
  const auto words = split_words(details);
  const auto extents = [&](std::string_view key) {
    const auto word =
        std::ranges::find_if(words, [&](std::string_view some) { return some.starts_with(key); });
    return word == words.end() ? Extents{} : chrome_extents(word->substr(key.size() - 1));
  };
  Launch launch{.bytes_moved = extents("size:")[0]};
  set_grid_of_blocks(launch, extents("grid:"), extents("block:"));
  if (const std::uint64_t registers = extents("regs:")[0]) {
    launch.registers = launch_figure(registers);
    launch.shared_bytes = launch_figure(extents("static_shared:")[0] + extents("dynamic_shared:")[0]);
  }
  return launch;
}

}  // namespace

std::optional<std::uint64_t> chrome_count(std::string_view text) {
  if (const auto digits = parse_digits(text); digits || text.empty()) return digits;
  const auto number = parse_scaled(text, 0);
  if (!number || number->value < 0) return std::nullopt;
  return number->value;
}

Launch chrome_launch(const ChromeArguments& arguments, Activity activity) {
  if (!arguments.details.empty()) return xla_launch(arguments.details);
  Launch launch;
  launch.bytes_moved = chrome_count(arguments.bytes).value_or(0);
  if (activity != Activity::kernel) return launch;
  const auto figure = [](std::string_view text) { return chrome_count(text).value_or(0); };
  if (const auto threads = chrome_count(arguments.grid_threads)) {
    set_grid_of_threads(launch, {*threads, 1, 1}, {figure(arguments.block_threads), 1, 1});
  } else if (!arguments.grid_x.empty()) {
    set_grid_of_blocks(launch, {figure(arguments.grid_x), figure(arguments.grid_y), figure(arguments.grid_z)},
                       {figure(arguments.block_x), figure(arguments.block_y), figure(arguments.block_z)});
  } else {
    set_grid_of_blocks(launch, chrome_extents(arguments.grid), chrome_extents(arguments.block));
  }
  if (const auto registers = chrome_count(arguments.registers))
    launch.registers = launch_figure(*registers + figure(arguments.accumulation_registers));
  launch.shared_bytes = launch_figure(chrome_count(arguments.shared_bytes));
  return launch;
}

std::string_view chrome_rank_label(std::string_view process) {
  if (process.empty() || is_digit(process.front()) || process.front() == '-') return {};
  std::string_view label = process.substr(0, process.find_last_not_of("0123456789") + 1);
  // In "rank3", the number is the rank's.
  if (std::ranges::none_of(label, is_digit)) return contains_ignoring_case(label, "rank") ? process : "";
  constexpr std::string_view marks = "[]() _-:/";
  label.remove_prefix(label.find_first_not_of(marks));
  return label.substr(0, label.find_last_not_of(marks) + 1);
}

}  // namespace ks
