#include "engine/analysis/compare/gate.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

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
  if (std::ranges::none_of(comparison.rows, &ComparedRow::is_matched)) return {"no rows match"};

  std::set<RowStatus> statuses(gate.fails_on.begin(), gate.fails_on.end());
  statuses.insert(RowStatus::failed);
  std::vector<std::string> failures;
  for (const RowStatus status : statuses) {
    if (const std::size_t count = comparison.count(status)) {
      failures.push_back(fmt::format("{} {}", count_of(count, "row"), to_string(status)));
    }
  }
  // Identical code needs no measuring to be safe.
  const auto is_evidence = [](const ComparedRow& row) { return row.is_bounded() || row.is_identical_code; };
  if (failures.empty() && std::ranges::none_of(comparison.rows, is_evidence)) {
    failures.emplace_back("no row was measured on both sides");
  }
  return failures;
}

}  // namespace ks
