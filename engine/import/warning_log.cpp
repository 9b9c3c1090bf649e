#include "engine/import/warning_log.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/escape.h"
#include "engine/base/units.h"
#include "engine/import/input/encoding.h"
#include "engine/import/limits.h"

namespace ks {

void WarningLog::add(std::int64_t line, std::string message, Loss loss) {
  if (lines_.size() == limits::line_warnings) {
    ++left_out_;
    worst_left_out_ = std::max(worst_left_out_, loss);
    return;
  }
  lines_.push_back({file_, line > 0 ? std::optional(line) : std::nullopt, std::move(message), loss});
}

void WarningLog::note(std::string message, Loss loss) {
  if (std::ranges::find(notes_, message, &Warning::message) != notes_.end()) return;
  notes_.push_back({file_, std::nullopt, std::move(message), loss});
}

void WarningLog::absorb(WarningLog& piece, std::int64_t lines_before) {
  for (Warning& warning : piece.notes_) note(std::move(warning.message), warning.loss);
  for (Warning& warning : piece.lines_) {
    add(warning.line ? *warning.line + lines_before : 0, std::move(warning.message), warning.loss);
  }
  left_out_ += piece.left_out_;
  worst_left_out_ = std::max(worst_left_out_, piece.worst_left_out_);
  piece = WarningLog(piece.file_);
}

std::vector<Warning> WarningLog::warnings() const {
  std::vector<Warning> all = notes_;
  all.insert(all.end(), lines_.begin(), lines_.end());
  if (left_out_ > 0) {
    all.push_back({file_, std::nullopt,
                   fmt::format("further warnings not listed: {}", format_count(left_out_)), worst_left_out_});
  }
  return all;
}

std::string quoted_excerpt(std::string_view text) {
  constexpr std::size_t shown = 60;
  return fmt::format("\"{}{}\"", printable(as_utf8(std::string(text.substr(0, shown)))),
                     text.size() > shown ? "..." : "");
}

}  // namespace ks
