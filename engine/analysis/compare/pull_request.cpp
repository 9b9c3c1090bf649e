#include "engine/analysis/compare/pull_request.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/analysis/compare/comment_table.h"
#include "engine/analysis/compare/findings.h"
#include "engine/analysis/compare/overall_change.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"

namespace ks {
namespace {

/// GitHub refuses a comment of more than 65,536 characters. This leaves room for a few words around ours.
constexpr std::size_t most_comment_bytes = 64000;

std::string comment_prose(std::string_view text) {
  constexpr std::size_t longest = 1000;
  return escape_markdown(elide(text, longest));
}

std::string folded_block(std::string_view summary, std::string_view content) {
  return fmt::format("\n<details>\n<summary>{}</summary>\n\n{}\n</details>\n", summary, content);
}

std::string comment_points(const Comparison& comparison, const std::string& cause) {
  std::string open;
  std::string folded;
  const auto add = [&](const std::vector<std::string>& sentences, std::size_t most_open) {
    for (std::size_t i = 0; i < sentences.size(); ++i)
      (i < most_open ? open : folded) += "- " + comment_prose(sentences[i]) + "\n";
  };
  add(alerts(comparison), SIZE_MAX);
  add(build_summaries(comparison), 4);
  add(explanations(comparison), 3);
  if (!cause.empty()) add({cause}, 1);
  add(lesser_caveats(comparison), 3);
  return (open.empty() ? "" : "\n" + open) + (folded.empty() ? "" : folded_block("More findings", folded));
}

struct CommentSection {
  /// Empty for the one that is not folded.
  std::string_view name;
  std::vector<const ComparedRow*> rows;
};

std::array<CommentSection, 5> comment_sections(const Comparison& comparison) {
  constexpr std::size_t most_open_rows = 10;
  const std::size_t kept_for_gains = std::min<std::size_t>(comparison.count(RowStatus::faster), 3);
  std::array<CommentSection, 5> sections{
      {{}, {"more changed or failed"}, {"unmatched or unmeasured"}, {"unsure"}, {"unchanged"}}};
  auto& [open, changed, absent, unsure, same] = sections;
  for (const ComparedRow* row : by_importance(comparison)) {
    // A kernel that came or went changes a trace's total too.
    if (row->is_changed() || row->status == RowStatus::failed || (row->kernel && !row->is_matched())) {
      const std::size_t room = most_open_rows - (row->status == RowStatus::faster ? 0 : kept_for_gains);
      (open.rows.size() < room ? open : changed).rows.push_back(row);
    } else {
      (!row->has_verdict() ? absent : row->status == RowStatus::unsure ? unsure : same).rows.push_back(row);
    }
  }
  return sections;
}

/// Takes whole lines from `room`, and returns how many rows got none.
std::size_t append_rows_that_fit(std::string& comment, const CommentSection& section,
                                 const SharedConfiguration& shared, std::size_t& room) {
  const std::size_t count = section.rows.size();
  if (count == 0 || room == 0) return count;
  const auto framed = [&](const std::string& table) {
    if (section.name.empty()) return "\n" + table;
    return folded_block(count_of(count, fmt::format("{} row", section.name)), table);
  };
  std::string table = to_markdown(comment_table(section.rows, shared));
  const std::size_t frame = framed({}).size();
  if (frame + table.size() > room) table.resize(room > frame ? table.rfind('\n', room - frame - 1) + 1 : 0);

  constexpr std::size_t header_lines = 2;
  const auto lines = static_cast<std::size_t>(std::ranges::count(table, '\n'));
  const std::size_t shown = lines > header_lines ? lines - header_lines : 0;
  if (shown > 0) comment += framed(table);
  room = shown == count ? room - frame - table.size() : 0;
  return count - shown;
}

}  // namespace

std::string pull_request_markdown(const Comparison& comparison, std::string_view notice,
                                  const std::string& cause) {
  const std::string headline = overall_change_line(comparison) + " " + summary_line(comparison);
  std::string comment = fmt::format("**{}**\n\n", comment_prose(trim(headline)));
  if (!notice.empty()) comment += fmt::format("> {}\n\n", comment_prose(notice));
  const SharedConfiguration shared = shared_configuration(comparison);
  const std::string constants = shared.axes.empty() ? "" : ", all with " + shared.axes.label();
  comment +=
      comment_prose(comparison_title(comparison) + constants) + "\n" + comment_points(comparison, cause);
  const std::string footer =
      fmt::format("\n<sub>KernelScope {}. {}</sub>\n", KS_VERSION, escape_html(method_line(comparison)));

  constexpr std::size_t room_for_notice = 120;
  std::size_t room =
      most_comment_bytes - std::min(most_comment_bytes, comment.size() + footer.size() + room_for_notice);
  std::size_t left_out = 0;
  for (const CommentSection& section : comment_sections(comparison))
    left_out += append_rows_that_fit(comment, section, shared, room);
  if (left_out > 0) {
    comment += fmt::format("\n{} left out to fit a comment; `kernelscope compare` lists them all.\n",
                           count_of(left_out, "row"));
  }
  return comment + footer;
}

}  // namespace ks
