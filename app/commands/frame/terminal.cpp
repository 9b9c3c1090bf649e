#include "app/commands/frame/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>

#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"

namespace ks {
namespace {

std::atomic<bool> status_is_shown = false;

/// One write, so that a kill cannot leave half a line.
void write_over_status(std::string text) {
  if (status_is_shown.exchange(false)) text.insert(0, "\r\x1b[K");
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

void print_output(std::string_view text) {
  write_over_status({});
  if (text.empty()) return;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error(ErrorKind::bad_input, "cannot write to stdout: " + system_error_text());
  }
}

void print_message(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::string lines;
  for (const auto line : split(text, '\n')) lines += printable(line) + "\n";
  write_over_status(std::move(lines));
}

void print_warning(std::string_view text) {
  print_message("warning: " + std::string(text));
}

StatusLine::~StatusLine() {
  write_over_status({});
}

void StatusLine::show(std::string_view text) {
  const auto now = std::chrono::steady_clock::now();
  winsize window{};
  if (now < next_ || ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) return;
  next_ = now + std::chrono::milliseconds(100);
  write_over_status(printable(text.substr(0, window.ws_col - 1U)));
  status_is_shown = true;
}

}  // namespace ks
