#include "engine/analysis/compare/pull_request.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/compare/comparison_table.h"
#include "engine/analysis/compare/findings.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/escape.h"
#include "engine/base/table.h"
#include "engine/base/text.h"

namespace ks {
namespace {

std::string comment_prose(const std::string& text) {
  constexpr std::size_t longest = 1000;
  return escape_markdown(elide(text, longest));
}

/// Takes whole lines from `room`, and returns how many rows got none.
std::size_t append_rows_that_fit(std::string& comment, const std::vector<const ComparedRow*>& rows,
                                 const std::string& folded_as, std::size_t& room) {
  if (rows.empty()) return 0;
  const std::string open =
      folded_as.empty() ? "\n" : fmt::format("\n<details>\n<summary>{}</summary>\n\n", folded_as);
  const std::string close = folded_as.empty() ? "" : "\n</details>\n";
  std::string table = to_markdown(comparison_table(rows, TableDetail::brief));
  const std::size_t frame = open.size() + close.size();
  if (frame + table.size() > room) table.resize(room > frame ? table.rfind('\n', room - frame - 1) + 1 : 0);

  constexpr std::size_t header_lines = 2;
  const auto lines = static_cast<std::size_t>(std::ranges::count(table, '\n'));
  const std::size_t shown = lines > header_lines ? lines - header_lines : 0;
  if (shown > 0) comment += open + table + close;
  room = shown == rows.size() ? room - frame - table.size() : 0;
  return rows.size() - shown;
}

}  // namespace

std::string pull_request_markdown(const Comparison& comparison, std::size_t most_bytes) {
  std::string comment = fmt::format("**{}**\n\n{}\n", comment_prose(summary_line(comparison)),
                                    comment_prose(comparison_title(comparison)));
  std::vector<std::string> points;
  for (const auto sentences : {alerts, build_summaries, explanations, lesser_caveats})
    std::ranges::move(sentences(comparison), std::back_inserter(points));
  if (!points.empty()) comment += "\n";
  for (const std::string& point : points) comment += "- " + comment_prose(point) + "\n";
  const std::string footer =
      fmt::format("\n<sub>KernelScope {}. {}</sub>\n", KS_VERSION, escape_html(method_line(comparison)));

  // More open rows than this would bury the conversation.
  constexpr std::size_t most_open_rows = 30;
  struct Section {
    std::string_view name;
    std::vector<const ComparedRow*> rows;
  };
  Section open, changed{"more changed or failed"}, absent{"unmatched or unmeasured"}, unsure{"unsure"},
      same{"unchanged"};
  for (const ComparedRow* row : by_importance(comparison)) {
    if (row->is_changed() || row->status == RowStatus::failed) {
      (open.rows.size() < most_open_rows ? open : changed).rows.push_back(row);
    } else {
      (!row->has_verdict() ? absent : row->status == RowStatus::unsure ? unsure : same).rows.push_back(row);
    }
  }

  constexpr std::size_t room_for_notice = 120;
  std::size_t room = most_bytes - std::min(most_bytes, comment.size() + footer.size() + room_for_notice);
  std::size_t left_out = append_rows_that_fit(comment, open.rows, "", room);
  for (const Section* section : {&changed, &absent, &unsure, &same}) {
    const std::string summary = count_of(section->rows.size(), fmt::format("{} row", section->name));
    left_out += append_rows_that_fit(comment, section->rows, summary, room);
  }
  if (left_out > 0) {
    comment += fmt::format("\n{} left out to fit a comment; `kernelscope report` has them all.\n",
                           count_of(left_out, "row"));
  }
  return comment + footer;
}

}  // namespace ks
