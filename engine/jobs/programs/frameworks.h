// How to ask a benchmark framework for a short run, of only some of its rows.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/protocol/messages.h"

namespace ks {

/// What picks one row on a framework's command line.
using RowSelector = std::vector<std::string>;

struct ProgramOutput {
  /// For the importers.
  std::string text;
  /// One for each row that has a time, in order. Empty if rows cannot be picked.
  std::vector<RowSelector> selectors;
};

/// As it is, it suits a program of no known framework: it runs the command unchanged.
class Framework {
 public:
  explicit Framework(std::vector<std::string> command) : command_(std::move(command)) {}
  virtual ~Framework() = default;

  /// With no selectors, for all the rows that the user's command has. `longest_s` is the time of the slowest
  /// of them, where that is known.
  virtual std::vector<std::string> command_for(const std::vector<RowSelector>& /*rows*/,
                                               std::optional<double> /*longest_s*/) const {
    return command_;
  }
  virtual ProgramOutput read(std::string text) const { return {std::move(text)}; }

 protected:
  std::vector<std::string> command_;
};

/// `help` is what an nvbench program prints for --help. Options that the command has already are kept.
std::unique_ptr<Framework> make_framework(std::vector<std::string> command,
                                          const protocol::Inspected& program, const std::string& help);

}  // namespace ks
