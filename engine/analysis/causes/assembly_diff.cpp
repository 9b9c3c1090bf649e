#include "engine/analysis/causes/assembly_diff.h"

#include <algorithm>
#include <dtl/dtl.hpp>
#include <map>
#include <span>
#include <utility>

#include "engine/analysis/causes/assembly.h"
#include "engine/base/text.h"

namespace ks {
namespace {

struct AlignedLine {
  const Instruction* ref = nullptr;
  const Instruction* cmp = nullptr;
  bool differs = true;
};

std::vector<AlignedLine> align_instructions(const std::vector<Instruction>& ref,
                                            const std::vector<Instruction>& cmp) {
  std::map<std::string, int> numbers;
  const auto numbered = [&](const std::vector<Instruction>& instructions) {
    std::vector<int> shapes;
    shapes.reserve(instructions.size());
    for (const Instruction& instruction : instructions)
      shapes.push_back(numbers.try_emplace(instruction.shape(), numbers.size()).first->second);
    return shapes;
  };
  dtl::Diff<int> diff(numbered(ref), numbered(cmp));
  diff.compose();

  std::vector<AlignedLine> lines;
  auto next_ref = ref.begin();
  auto next_cmp = cmp.begin();
  // Within a stretch that differs, each side fills the lines from the top.
  std::size_t ref_line = 0;
  std::size_t cmp_line = 0;
  for (const auto& edit : diff.getSes().getSequence()) {
    if (edit.second.type == dtl::SES_COMMON) {
      lines.push_back({&*next_ref++, &*next_cmp++, false});
      ref_line = cmp_line = lines.size();
      continue;
    }
    const bool is_ref = edit.second.type == dtl::SES_DELETE;
    const std::size_t line = (is_ref ? ref_line : cmp_line)++;
    if (line == lines.size()) lines.emplace_back();
    (is_ref ? lines[line].ref : lines[line].cmp) = &*(is_ref ? next_ref : next_cmp)++;
  }
  return lines;
}

std::vector<Cell> aligned_cells(const AlignedLine& line) {
  const auto text_of = [](const Instruction* one) { return one != nullptr ? std::string(one->text) : ""; };
  const char* mark = !line.differs         ? ""
                     : line.ref == nullptr ? "added"
                     : line.cmp == nullptr ? "removed"
                                           : "changed";
  const Instruction* any = line.cmp != nullptr ? line.cmp : line.ref;
  return {text_of(line.ref), mark, text_of(line.cmp), any != nullptr ? std::string(any->source) : ""};
}

}  // namespace

Table assembly_diff(std::string_view ref, std::string_view cmp, std::size_t most_rows) {
  constexpr std::size_t context = 2;
  const auto ref_instructions = instructions_in(ref);
  const auto cmp_instructions = instructions_in(cmp);
  const auto lines = align_instructions(ref_instructions, cmp_instructions);
  Table table{"Assembly", {{"Ref"}, {"Change"}, {"Cmp"}, {"Source"}}, {}};
  std::size_t left_out = 0;
  std::size_t next_shown = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto near = std::span(lines).subspan(i - std::min(i, context));
    if (std::ranges::none_of(near.first(std::min(near.size(), std::min(i, context) + context + 1)),
                             &AlignedLine::differs))
      continue;
    if (table.rows.size() >= most_rows) {
      left_out += lines[i].differs ? 1 : 0;
      continue;
    }
    if (std::exchange(next_shown, i + 1) != i) table.rows.push_back({"…", "", "…", ""});
    table.rows.push_back(aligned_cells(lines[i]));
  }
  if (left_out > 0) table.rows.push_back({count_of(left_out, "more line") + " differ", "", "", ""});
  if (std::ranges::all_of(table.rows, [](const auto& row) { return row.back().text.empty(); })) {
    table.columns.pop_back();
    for (auto& row : table.rows) row.pop_back();
  }
  return table;
}

}  // namespace ks
