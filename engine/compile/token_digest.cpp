#include "engine/compile/token_digest.h"

#include <cctype>

#include "engine/base/digest.h"
#include "engine/base/text.h"

namespace ks {
namespace {

bool is_line_marker(std::string_view line) {
  return line.size() > 2 && line.starts_with("# ") && std::isdigit(static_cast<unsigned char>(line[2])) != 0;
}

/// The file's name from `# 12 "name" 1 3`, with its closing quote.
std::string_view marked_file(std::string_view marker) {
  const auto open = marker.find('"');
  return open == std::string_view::npos ? "" : marker.substr(open + 1, marker.rfind('"') - open);
}

/// Unlike __LINE__, these are left for the compiler. libcu++'s one use of them is the text of an exception.
bool asks_for_position(std::string_view line, std::string_view file) {
  const auto has = [&](std::string_view word) { return line.find(word) != std::string_view::npos; };
  return (has("__builtin_LINE") || has("__builtin_COLUMN") || has("source_location")) &&
         !file.ends_with("/source_location\"") && !file.ends_with("/cuda/std/__exception/cuda_error.h\"");
}

/// What will close the raw string that is open at the end of the line. Empty if none is.
std::string raw_string_end_after(std::string_view line, std::string end) {
  for (;;) {
    if (!end.empty()) {
      const auto closed = line.find(end);
      if (closed == std::string_view::npos) return end;
      line.remove_prefix(closed + end.size());
    }
    for (end.clear(); end.empty();) {
      const auto quote = line.find("R\"");
      if (quote == std::string_view::npos) return {};
      line.remove_prefix(quote + 2);
      const auto open = line.find_first_of("()\\ ");
      if (open <= 16 && line[open] == '(') end.append(")").append(line.substr(0, open)).append("\"");
    }
  }
}

}  // namespace

std::string token_digest(std::string_view preprocessed, std::string_view scratch, LineNumbers lines) {
  std::string tokens;
  tokens.reserve(preprocessed.size());
  std::string_view file;
  std::string_view file_of_tokens;
  std::string raw_string_end;
  const bool keeps_all = lines == LineNumbers::kept;
  for (const std::string_view line : split(preprocessed, '\n')) {
    if (raw_string_end.empty() && is_line_marker(line)) {
      file = marked_file(line);
      if (file.starts_with(scratch)) file.remove_prefix(scratch.size());
      if (keeps_all) tokens.append(line.substr(0, line.find('"'))).append(file) += '\n';
      continue;
    }
    const bool was_in_raw_string = !raw_string_end.empty();
    raw_string_end = raw_string_end_after(line, std::move(raw_string_end));
    if (keeps_all || was_in_raw_string || !raw_string_end.empty()) {
      tokens.append(line) += '\n';
    } else if (!trim(line).empty()) {
      if (file != file_of_tokens) tokens.append(file_of_tokens = file) += '\n';
      tokens.append(trim(line)) += '\n';
    }
    if (!keeps_all && asks_for_position(line, file))
      return token_digest(preprocessed, scratch, LineNumbers::kept);
  }
  return digest_of(tokens);
}

}  // namespace ks
