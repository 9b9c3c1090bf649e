// An explained row in sentences and tables. They speak of likely causes, since none is proven.
#pragma once

#include "engine/analysis/causes/explained_rows.h"
#include "engine/analysis/tables/linked_table.h"

namespace ks {

/// "scan T=I32 takes 16.0% longer with Cmp".
std::string row_headline(const ExplainedRow& row);
/// "In DeviceScanKernel, registers went from 32 to 48 a thread."
std::string cause_sentence(const Cause& cause);
/// Which kernel took the time, the few likeliest causes or that none was found, and what was not looked at.
std::vector<std::string> row_findings(const ExplainedRow& row);
/// For a pull request: the likeliest cause of the slowest row. Empty if none was found.
std::string leading_cause(const Dataset& data, const Comparison& comparison);

/// Of the row's first kernel, side by side, with the template arguments that changed.
Table figure_table(const ExplainedRow& row);
/// Of the same kernel. It has no rows where a side lacks its listing.
Table assembly_table(const ExplainedRow& row, std::size_t most_rows);
/// A line for each row that differs.
LinkedTable explained_row_table(const std::vector<ExplainedRow>& rows);

}  // namespace ks
