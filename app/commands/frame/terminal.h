// Data goes to stdout; progress, warnings and errors go to stderr.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace ks {

/// Writes to stdout, and throws if that fails.
void print_output(std::string_view text);
/// Writes a line or several to stderr, with control characters made harmless.
void print_message(std::string_view text);
/// "warning: TEXT".
void print_warning(std::string_view text);

/// A line on stderr that rewrites itself. It shows only on a terminal, and only once work has taken a
/// moment. print_message() may be called meanwhile.
class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  void show(std::string_view text);

 private:
  std::chrono::steady_clock::time_point next_ =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(300);
};

}  // namespace ks
