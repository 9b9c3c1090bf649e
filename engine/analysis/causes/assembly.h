// Reads a kernel's listing, NVIDIA's SASS or AMD's ISA: its instructions, and what they add up to.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

/// It refers to the listing.
struct Instruction {
  std::string_view text;
  /// "scan.cuh:120", or empty.
  std::string_view source;

  /// With its modifiers, as in "LDG.E.128".
  std::string_view opcode() const;
  /// The text without what a compiler renumbers at will: registers, branch targets and address offsets.
  std::string shape() const;
};

std::vector<Instruction> instructions_in(std::string_view listing);

/// These count the code, and not what runs: an instruction in a loop counts once.
struct InstructionMix {
  std::size_t count = 0;
  /// By opcode, without modifiers.
  std::map<std::string, std::size_t> counts;
  /// The width with which the code moves most bytes to and from global memory. Empty if it moves none.
  std::optional<double> load_bits;
  std::optional<double> store_bits;
  /// Loads and stores of local memory.
  std::size_t local_accesses = 0;
  /// Those that order memory for the whole device, or beyond. Each waits for a round trip to L2.
  std::size_t fences = 0;
};

InstructionMix instruction_mix(std::string_view listing);

}  // namespace ks
