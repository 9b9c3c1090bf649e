#include "engine/analysis/compare/gate.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/analysis/compare/evidence.h"
#include "engine/analysis/trace_diff/trace_findings.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {

Gate parse_gate(const std::vector<std::string>& words) {
  Gate gate;
  for (const std::string& list : words) {
    for (const std::string_view piece : split(list, ',')) {
      const std::string word = to_lower(trim(piece));
      if (word == "slower") {
        gate.fails_on.push_back(RowStatus::slower);
      } else if (word == "faster") {
        gate.fails_on.push_back(RowStatus::faster);
      } else if (word == "unsure") {
        gate.fails_on.push_back(RowStatus::unsure);
      } else if (word == "unmatched") {
        gate.fails_on.insert(gate.fails_on.end(), {RowStatus::only_ref, RowStatus::only_cmp});
      } else {
        throw Error(
            ErrorKind::bad_input,
            fmt::format("cannot fail on '{}'; choose from slower, faster, unsure and unmatched", piece));
      }
    }
  }
  return gate;
}

std::vector<std::string> gate_failures(const Comparison& comparison, const Gate& gate) {
  if (gate.fails_on.empty()) return {};
  std::vector<std::string> failures;
  for (const RowStatus status : std::set(gate.fails_on.begin(), gate.fails_on.end())) {
    if (const std::size_t count = comparison.count(status))
      failures.push_back(fmt::format("{} {}", count_of(count, "row"), to_string(status)));
    const std::size_t likely = std::ranges::count_if(comparison.rows, [&](const ComparedRow& row) {
      return is_likely_changed(row) && status == (row.change() > 0 ? RowStatus::slower : RowStatus::faster);
    });
    if (likely > 0)
      failures.push_back(
          fmt::format("{} unsure but probably {}", count_of(likely, "row"), to_string(status)));
  }
  for (const auto& [status, phrase] : changed_totals(comparison)) {
    if (std::ranges::count(gate.fails_on, status) > 0) failures.push_back(phrase);
  }
  std::ranges::move(missing_evidence(comparison), std::back_inserter(failures));
  return failures;
}

}  // namespace ks
