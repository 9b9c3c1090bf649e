// Collects the warnings about one file, so that a million bad rows cost a count and not a million messages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/dataset.h"

namespace ks {

class WarningLog {
 public:
  explicit WarningLog(std::string file = {}) : file_(std::move(file)) {}

  /// About one line. Line 0 stands for a record that has none, such as a database row.
  void add(std::int64_t line, std::string message, Loss loss = Loss::none);
  /// About the whole file. The same words are kept once.
  void note(std::string message, Loss loss = Loss::none);
  /// Takes over the log of a piece of this file that starts after `lines_before` lines.
  void absorb(WarningLog& piece, std::int64_t lines_before);

  /// Notes, then lines in order of arrival, then the count of those left out.
  std::vector<Warning> warnings() const;

 private:
  std::string file_;
  std::vector<Warning> notes_;
  std::vector<Warning> lines_;
  std::size_t left_out_ = 0;
  Loss worst_left_out_ = Loss::none;
};

/// A short, printable piece of a file's text in quotes, for a message.
std::string quoted_excerpt(std::string_view text);

}  // namespace ks
