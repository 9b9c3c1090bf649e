#include "widgets/report/report_sections.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "widgets/view_list.h"

namespace ks {
namespace {

/// Returns the words that it does not know.
std::vector<std::string> read_sections(std::string_view text, ReportSections& sections) {
  std::vector<std::string> unknown;
  bool names_about = false;
  for (const std::string_view piece : split(text, ',')) {
    const std::string word = to_lower(trim(piece));
    if (const auto view = std::ranges::find(view_list(), word, &ViewEntry::name); view != view_list().end()) {
      if (std::ranges::count(sections.views, word) == 0) sections.views.push_back(view->name);
    } else if (word == "about") {
      names_about = true;
    } else if (word == "no-about") {
      sections.has_about = false;
    } else if (word == "no-charts") {
      sections.has_charts = false;
    } else if (word == "no-tables") {
      sections.has_tables = false;
    } else if (!word.empty()) {
      unknown.push_back(word);
    }
  }
  if (!sections.views.empty() && !names_about) sections.has_about = false;
  return unknown;
}

}  // namespace

ReportSections parse_sections(std::string_view text) {
  ReportSections sections;
  const std::vector<std::string> unknown = read_sections(text, sections);
  if (unknown.empty()) return sections;
  std::vector<std::string> views;
  for (const ViewEntry& entry : view_list()) views.emplace_back(entry.name);
  throw Error(
      ErrorKind::bad_input,
      fmt::format("there is no section '{}'; choose from {}, about, no-about, no-charts and no-tables",
                  unknown.front(), join(views, ", ")));
}

ReportSections saved_sections(std::string_view text) {
  ReportSections sections;
  read_sections(text, sections);
  return sections;
}

std::string to_string(const ReportSections& sections) {
  std::vector<std::string> words(sections.views.begin(), sections.views.end());
  if (sections.has_about != sections.views.empty())
    words.emplace_back(sections.has_about ? "about" : "no-about");
  if (!sections.has_charts) words.emplace_back("no-charts");
  if (!sections.has_tables) words.emplace_back("no-tables");
  return join(words, ",");
}

}  // namespace ks
