#include "engine/compile/compiler_inputs.h"

#include <algorithm>
#include <map>

#include "engine/base/text.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// ".. HEADER" from the preprocessor; "FILE", "ARCHIVE(MEMBER)", "(ARCHIVE)MEMBER" or "-lNAME (FILE)" from
/// a linker.
std::vector<std::string_view> paths_on_line(std::string_view line) {
  const auto depth = line.find_first_not_of('.');
  if (depth != 0 && depth != std::string_view::npos && line[depth] == ' ') return {line.substr(depth + 1)};
  const auto open = line.find('(');
  if (open == std::string_view::npos || line.find(": ") != std::string_view::npos) return {line};
  return {line, line.substr(0, open), line.substr(open + 1, line.find(')', open) - open - 1)};
}

}  // namespace

std::vector<std::string> dependencies_in(std::string_view rule) {
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < rule.size(); ++i) {
    const char next = i + 1 < rule.size() ? rule[i + 1] : '\0';
    if ((rule[i] == '\\' && (next == ' ' || next == '#')) || (rule[i] == '$' && next == '$')) {
      words.back() += rule[++i];
    } else if (rule[i] == ' ' || rule[i] == '\n' || (rule[i] == '\\' && next == '\n')) {
      words.emplace_back();
    } else {
      words.back() += rule[i];
    }
  }
  std::erase_if(words, [&](const std::string& word) { return word.empty() || word.ends_with(':'); });
  return words;
}

std::vector<std::string> take_traced_files(std::string& output, const fs::path& scratch) {
  std::vector<std::string> files;
  std::string messages;
  for (const auto line : split(output, '\n')) {
    if (line.empty() || line.starts_with("Multiple include guards")) continue;
    const auto paths = paths_on_line(line);
    const auto file = std::ranges::find_if(paths, [&](std::string_view path) {
      std::error_code absent;
      const bool is_temporary =
          path.starts_with(scratch.native()) && path.find(": ") == std::string_view::npos;
      return is_temporary || fs::is_regular_file(path, absent);
    });
    if (file != paths.end()) {
      files.emplace_back(*file);
    } else {
      messages.append(line) += '\n';
    }
  }
  output = std::move(messages);
  return files;
}

std::vector<std::string> probed_names(std::string_view text) {
  std::vector<std::string> names;
  // Libraries wrap it in macros such as _CCCL_HAS_INCLUDE.
  for (const std::string_view mark : {"has_include", "HAS_INCLUDE"}) {
    for (auto at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
      const auto line = text.substr(at, text.find('\n', at) - at);
      const auto open = line.find_first_of("<\"");
      const auto close = line.find_first_of(">\"", open + 1);
      if (open != std::string_view::npos && close != std::string_view::npos)
        names.emplace_back(line.substr(open + 1, close - open - 1));
    }
  }
  return names;
}

std::string shadowing_files(const std::set<fs::path>& folders, const std::vector<std::string>& paths) {
  std::map<std::string_view, std::set<std::string_view>> tails_by_first_part;
  for (std::string_view tail : paths) {
    for (std::size_t slash = 0; slash != std::string_view::npos; tail.remove_prefix(slash + 1)) {
      slash = tail.find('/');
      tails_by_first_part[tail.substr(0, slash)].insert(tail);
    }
  }
  std::string found;
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    std::set<std::string> entries{".."};
    for (const auto& entry : fs::directory_iterator(folder, ignored)) entries.insert(entry.path().filename());
    for (const std::string& entry : entries) {
      const auto tails = tails_by_first_part.find(entry);
      if (tails == tails_by_first_part.end()) continue;
      for (const std::string_view tail : tails->second) {
        if (fs::exists(folder / tail, ignored)) found += (folder / tail).string() + "\n";
      }
    }
  }
  return found;
}

}  // namespace ks
