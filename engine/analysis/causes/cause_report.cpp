#include "engine/analysis/causes/cause_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/analysis/causes/assembly_diff.h"
#include "engine/analysis/causes/counter_causes.h"
#include "engine/analysis/kernels/kernel_name.h"
#include "engine/analysis/tables/cells.h"
#include "engine/analysis/tables/wording.h"

namespace ks {
namespace {

std::string kernel_in_prose(const std::string& name) {
  return elide(kernel_template_name(name), 80);
}

std::string cause_clause(const Cause& cause) {
  return fmt::format("in {}, {}.", kernel_in_prose(cause.kernel), cause.text);
}

std::string time_share_sentence(const ExplainedRow& row) {
  const KernelVersions& kernel = row.kernels.front();
  const auto time_of = [](const std::optional<KernelFigures>& side) {
    return side ? format_seconds(side->use.total_s) : "nothing";
  };
  const bool shows_change = kernel.added_s() * row.change.value_or(0) > 0;
  if (!shows_change)
    return "No kernel shows the change in the traced sample, so it may lie between the kernels.";
  return fmt::format("{} changed most, from {} to {} in the traced sample.",
                     kernel_in_prose(kernel.any().use.name), time_of(kernel.ref), time_of(kernel.cmp));
}

std::string what_was_not_compared(const KernelVersions& kernel) {
  if (!kernel.ref || !kernel.cmp) return {};
  if (kernel.ref->digest.empty() || kernel.cmp->digest.empty())
    return "The file lacks this kernel's code, so spills, occupancy and instructions were not compared.";
  if (kernel.ref->digest == kernel.cmp->digest)
    return "Its machine code is identical, so look at its arguments and its input.";
  if (!kernel.ref->mix || !kernel.cmp->mix)
    return "The file has no assembly, so instructions were not compared; `kernelscope doctor` says what is "
           "missing.";
  return {};
}

Cell figure_cell(std::optional<double> figure) {
  return figure ? count_cell(static_cast<std::size_t>(std::clamp(*figure, 0.0, 1e18))) : Cell();
}

std::vector<std::pair<std::string, Cell>> figure_cells(const KernelFigures& kernel) {
  const auto of_mix = [&](auto field) { return kernel.mix ? figure_cell((*kernel.mix).*field) : Cell(); };
  const auto& occupancy = kernel.occupancy;
  const bool has_run = kernel.use.count > 0;
  const auto bytes_cell = [](std::optional<double> bytes) { return rate_cell(bytes, "B"); };
  return {{"Time in the traced sample", has_run ? seconds_cell(kernel.use.total_s) : Cell()},
          {"Launches", has_run ? count_cell(kernel.use.count) : Cell()},
          {"Blocks", figure_cell(kernel.blocks)},
          {"Threads in a block", figure_cell(kernel.threads)},
          {"Items per thread", figure_cell(kernel.items_per_thread)},
          {"Registers", figure_cell(kernel.registers)},
          {"Spills and local arrays (B)", figure_cell(kernel.local_bytes)},
          {"Shared memory (B)", figure_cell(kernel.shared_bytes)},
          {"Theoretical occupancy", occupancy ? percent_cell(occupancy->fraction, 0) : Cell()},
          {"Occupancy is limited by", occupancy ? std::string(occupancy->limit) : ""},
          {"Global loads (bits)", of_mix(&InstructionMix::load_bits)},
          {"Global stores (bits)", of_mix(&InstructionMix::store_bits)},
          {"Local loads and stores", of_mix(&InstructionMix::local_accesses)},
          {"Device-wide fences", of_mix(&InstructionMix::fences)},
          {"Instructions", of_mix(&InstructionMix::count)},
          {"Declared bytes", bytes_cell(kernel.declared_bytes)},
          {"DRAM bytes, sampled", bytes_cell(kernel.sampled_bytes)},
          {"DRAM bytes read", bytes_cell(kernel.counted(dram_read_counter))},
          {"DRAM bytes written", bytes_cell(kernel.counted(dram_written_counter))},
          {"L1 hit rate", percent_cell(kernel.counted(l1_hit_counter), 0)},
          {"L2 hit rate", percent_cell(kernel.counted(l2_hit_counter), 0)},
          {"Achieved occupancy", percent_cell(kernel.counted(occupancy_counter), 0)},
          {"Executed instructions, by warp", figure_cell(kernel.counted(executed_counter))},
          {"Bank conflicts", figure_cell(kernel.counted(bank_conflict_counter))}};
}

void add_main_stalls(const KernelFigures& ref, const KernelFigures& cmp, Table& table) {
  constexpr std::size_t most_stalls = 3;
  std::multimap<double, std::vector<Cell>, std::greater<>> rows;
  for (const CounterSpec& counter : kernel_counters) {
    const auto before = stall_cycles(ref, counter);
    const auto after = stall_cycles(cmp, counter);
    if (counter.awaited == nullptr || !before || !after) continue;
    const auto cell = [](double cycles) { return Cell(cycles, fmt::format("{:.1f}", cycles)); };
    rows.emplace(*before + *after, std::vector<Cell>{fmt::format("Cycles waited for {}", counter.awaited),
                                                     cell(*before), cell(*after)});
  }
  std::size_t count = 0;
  for (auto& row : rows) {
    if (count++ < most_stalls) table.rows.push_back(std::move(row.second));
  }
}

}  // namespace

std::string row_headline(const ExplainedRow& row) {
  const std::string label = elide(row.label, 160);
  if (!row.change)
    return label + (row.differs ? " differs between the builds" : " is the same in both builds");
  return fmt::format("{} takes {} {} than {}", label, format_percent(std::abs(*row.change)),
                     *row.change < 0 ? "less time" : "longer", row.ref_name);
}

std::string cause_sentence(const Cause& cause) {
  return "I" + cause_clause(cause).substr(1);
}

std::vector<std::string> row_findings(const ExplainedRow& row) {
  constexpr std::size_t most_causes = 4;
  if (!row.differs) return {"The two do not differ by more than the margin."};
  if (!row.has_evidence()) return {"No cause was found: the file has no details of this row's kernels."};
  std::vector<std::string> findings;
  if (row.change) findings.push_back(time_share_sentence(row));
  for (std::size_t i = 0; i < std::min(most_causes, row.causes.size()); ++i) {
    const std::string lead = i == 0 ? "Likeliest cause: " : "Also possible: ";
    findings.push_back(row.change ? lead + cause_clause(row.causes[i]) : cause_sentence(row.causes[i]));
  }
  if (row.causes.empty()) findings.emplace_back("No cause was found.");
  if (!row.why_uncounted.empty())
    findings.push_back(
        fmt::format("Cache hits, bank conflicts and stalls take hardware counters: {}.", row.why_uncounted));
  if (std::string gap = what_was_not_compared(row.kernels.front()); !gap.empty())
    findings.push_back(std::move(gap));
  return findings;
}

std::string leading_cause(const Dataset& data, const Comparison& comparison) {
  const auto row = explain_slowest_row(data, comparison);
  if (!row || row->causes.empty()) return {};
  return fmt::format("Likeliest cause of the slowest row, {}: {}", elide(row->label, 120),
                     cause_clause(row->causes.front()));
}

Table figure_table(const ExplainedRow& row) {
  Table table{"Figures", {{"Figure"}, {row.ref_name}, {row.cmp_name}}, {}};
  if (row.kernels.empty()) return table;
  const KernelVersions& kernel = row.kernels.front();
  table.columns.front().name = kernel_in_prose(kernel.any().use.name);
  const auto ref = figure_cells(kernel.ref.value_or(KernelFigures()));
  const auto cmp = figure_cells(kernel.cmp.value_or(KernelFigures()));
  for (std::size_t i = 0; i < ref.size(); ++i) {
    if (!ref[i].second.text.empty() || !cmp[i].second.text.empty())
      table.rows.push_back({ref[i].first, ref[i].second, cmp[i].second});
  }
  if (!kernel.ref || !kernel.cmp) return table;
  add_main_stalls(*kernel.ref, *kernel.cmp, table);
  for (const ChangedArgument& argument :
       changed_template_arguments(kernel.ref->use.name, kernel.cmp->use.name)) {
    table.rows.push_back({fmt::format("Template argument {}", argument.position + 1),
                          elide(argument.before, 70), elide(argument.after, 70)});
  }
  return table;
}

Table assembly_table(const ExplainedRow& row, std::size_t most_rows) {
  if (row.kernels.empty()) return {};
  const KernelVersions& kernel = row.kernels.front();
  if (!kernel.ref || !kernel.cmp || !kernel.ref->mix || !kernel.cmp->mix) return {};
  Table table = assembly_diff(kernel.ref->assembly.view(), kernel.cmp->assembly.view(), most_rows);
  table.columns[0].name = row.ref_name;
  table.columns[2].name = row.cmp_name;
  return table;
}

LinkedTable explained_row_table(const std::vector<ExplainedRow>& rows) {
  LinkedTable linked{{"Rows", {{"Row"}, {"Change", "fraction"}, {"Likeliest cause"}}, {}}};
  for (const ExplainedRow& row : rows) {
    if (!row.differs) continue;
    linked.add_row({row.label, row.change ? Cell(*row.change, format_change(*row.change)) : Cell(),
                    row.causes.empty() ? "None found" : cause_sentence(row.causes.front())},
                   {{row.cmp}});
  }
  return linked;
}

}  // namespace ks
