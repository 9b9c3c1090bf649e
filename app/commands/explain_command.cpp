// `kernelscope explain`: why rows differ.
#include <fmt/format.h>

#include <memory>

#include "app/commands/frame/command.h"
#include "app/commands/frame/json_output.h"
#include "app/commands/frame/side_arguments.h"
#include "engine/analysis/causes/cause_report.h"
#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"

namespace ks {
namespace {

struct ExplainArguments {
  SideArguments sides;
  bool assembly = false;
  bool json = false;
};

Json explained_rows_json(const std::vector<ExplainedRow>& rows) {
  Json list = Json::array();
  for (const ExplainedRow& row : rows) {
    Json findings = Json::array();
    for (const Cause& cause : row.causes) {
      findings.push_back({{"kind", to_string(cause.kind)},
                          {"kernel", cause.kernel},
                          {"ref", cause.ref},
                          {"cmp", cause.cmp},
                          {"text", cause_sentence(cause)}});
    }
    list.push_back({{"benchmark", row.benchmark},
                    {"axes", axes_json(row.axes)},
                    {"change", or_null(row.change)},
                    {"differs", row.differs},
                    {"findings", std::move(findings)}});
  }
  return {{"rows", std::move(list)}};
}

std::string explained_rows_text(const std::vector<ExplainedRow>& rows, bool has_assembly) {
  constexpr std::size_t most_listed = 20;
  const ExplainedRow& first = rows.front();
  if (!first.differs) return "No row differs, so there is nothing to explain.\n";
  std::string text = printable(row_headline(first)) + ".\n";
  for (const std::string& finding : row_findings(first)) text += "  " + printable(finding) + "\n";
  for (const Table& table : {figure_table(first), has_assembly ? assembly_table(first, SIZE_MAX) : Table()}) {
    if (!table.rows.empty()) text += "\n" + to_text(table);
  }
  Table all = explained_row_table(rows).table;
  const std::size_t count = all.rows.size();
  if (count == 1) return text;
  all.rows.resize(std::min(count, most_listed));
  return fmt::format("{}\n{}{} differ{}; --filter chooses the one to explain in full.\n", text, to_text(all),
                     count_of(count, "row"), count > most_listed ? ", and --json has them all" : "");
}

int print_explanations(const ExplainArguments& arguments, const std::stop_token& stop) {
  const SideArguments& sides = arguments.sides;
  const Dataset data = sides.load(stop);
  const auto rows = explain_rows(data, sides.margin, sides.input.filter_for(data, sides.margin), stop);
  if (rows.empty()) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("{} has no two results to explain. That takes Ref and Cmp, or several offset types",
                    sides.title()));
  }
  if (arguments.json) {
    print_json(explained_rows_json(rows));
  } else {
    print_output(explained_rows_text(rows, arguments.assembly));
  }
  return 0;
}

}  // namespace

Command explain_command() {
  const auto arguments = std::make_shared<ExplainArguments>();
  Command command{
      .name = "explain",
      .summary = "Tell which kernel took the extra time, and what changed in it",
      .details = "It holds Cmp against Ref, or else each offset type against the first. It needs no toolkit.",
      .examples = {{"The slowest row, and a line for each other", "explain change.kscope"},
                   {"One row, with its SASS diff", "explain change.kscope --filter 'T=I8' --assembly"}}};
  arguments->sides.add_to(command);
  command.add("--assembly", arguments->assembly, "Print where the first row's assembly differs");
  command.add("--json", arguments->json, "Print JSON");
  command.run = [arguments](const std::stop_token& stop) { return print_explanations(*arguments, stop); };
  return command;
}

}  // namespace ks
