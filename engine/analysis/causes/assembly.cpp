#include "engine/analysis/causes/assembly.h"

#include <algorithm>
#include <cctype>

#include "engine/base/text.h"

namespace ks {
namespace {

bool is_digit_character(char letter) {
  return letter >= '0' && letter <= '9';
}

/// "R" for R12, "UP" for UP0 and "v" for v7. Empty for any other word.
std::string_view register_file_of(std::string_view word) {
  const auto file = word.substr(0, word.find_first_of("0123456789"));
  const auto number = word.substr(file.size());
  const bool is_file = file == "R" || file == "UR" || file == "P" || file == "UP" || file == "B" ||
                       file == "v" || file == "s" || file == "a";
  return is_file && !number.empty() && std::ranges::all_of(number, is_digit_character) ? file : "";
}

int access_bits(std::string_view opcode) {
  // Where one mark is part of another, the longer comes first.
  static constexpr std::pair<std::string_view, int> marks[] = {
      {".256", 256}, {".128", 128},    {".64", 64},     {"16", 16},      {".U8", 8},
      {".S8", 8},    {"dwordx4", 128}, {"dwordx3", 96}, {"dwordx2", 64}, {"_b128", 128},
      {"_b96", 96},  {"_b64", 64},     {"short", 16},   {"byte", 8},     {"8", 8}};
  // A cache hint such as LTC128B is no width, and neither is d16, which says where a byte goes.
  std::string plain(opcode);
  for (const std::string_view hint : {".LTC64B", ".LTC128B", ".LTC256B", "_d16"}) {
    if (const auto at = plain.find(hint); at != std::string::npos) plain.erase(at, hint.size());
  }
  for (const auto& [mark, bits] : marks) {
    if (plain.find(mark) != std::string::npos) return bits;
  }
  return 32;
}

std::optional<double> busiest_width(const std::map<int, int>& bits_by_width) {
  const auto most = std::max_element(bits_by_width.rbegin(), bits_by_width.rend(),
                                     [](const auto& a, const auto& b) { return a.second < b.second; });
  return most == bits_by_width.rend() ? std::nullopt : std::optional<double>(most->first);
}

}  // namespace

std::string_view Instruction::opcode() const {
  std::string_view rest = text;
  if (rest.starts_with('@')) rest = trim(rest.substr(std::min(rest.find(' '), rest.size())));
  return rest.substr(0, rest.find(' '));
}

std::string Instruction::shape() const {
  if (const auto name = opcode(); name.starts_with("s_cbranch") || name == "s_branch")
    return std::string(name);
  const auto is_word_character = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  };
  std::string plain;
  int depth = 0;
  // What follows a backquote is a label or a symbol.
  for (std::string_view rest = text.substr(0, text.find('`')); !rest.empty();) {
    if (rest.starts_with(".reuse")) {
      rest.remove_prefix(std::string_view(".reuse").size());
      continue;
    }
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word_character) - rest.begin());
    const auto word = rest.substr(0, std::max<std::size_t>(length, 1));
    rest.remove_prefix(word.size());
    depth += word == "[" ? 1 : word == "]" ? -1 : 0;
    const auto file = register_file_of(word);
    const bool is_offset = is_digit_character(word[0]) && (depth > 0 || plain.ends_with("offset:"));
    if (!is_offset && !(depth > 0 && (word == "+" || word == "-"))) plain += file.empty() ? word : file;
  }
  return plain;
}

std::vector<Instruction> instructions_in(std::string_view listing) {
  constexpr std::string_view source_mark = "//## ";
  std::vector<Instruction> instructions;
  std::string_view source;
  for (const auto line : split(listing, '\n')) {
    if (line.starts_with(source_mark)) {
      source = line.substr(source_mark.size());
    } else if (!trim(line).empty()) {
      instructions.push_back({trim(line), source});
    }
  }
  return instructions;
}

InstructionMix instruction_mix(std::string_view listing) {
  InstructionMix mix;
  std::map<int, int> loaded;
  std::map<int, int> stored;
  for (const Instruction& instruction : instructions_in(listing)) {
    const auto opcode = instruction.opcode();
    const auto name = opcode.substr(0, opcode.find('.'));
    ++mix.count;
    ++mix.counts[std::string(name)];
    const bool loads = name == "LDG" || name == "LD" || name == "LDGSTS" || name.starts_with("global_load") ||
                       name.starts_with("flat_load");
    const bool stores =
        name == "STG" || name == "ST" || name.starts_with("global_store") || name.starts_with("flat_store");
    if (loads || stores) (loads ? loaded : stored)[access_bits(opcode)] += access_bits(opcode);
    if (name == "LDL" || name == "STL" || name.starts_with("scratch_")) ++mix.local_accesses;
    if (name == "MEMBAR" && (opcode.ends_with(".GPU") || opcode.ends_with(".SYS"))) ++mix.fences;
  }
  mix.load_bits = busiest_width(loaded);
  mix.store_bits = busiest_width(stored);
  return mix;
}

}  // namespace ks
