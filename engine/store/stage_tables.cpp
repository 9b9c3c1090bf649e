#include "engine/store/stage_tables.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/store/row_reader.h"
#include "engine/store/schema.h"
#include "engine/store/unknown_values.h"

namespace ks::store {
namespace {

std::vector<std::string> stored_lines(std::string_view text) {
  if (text.empty()) return {};
  const auto lines = split(text, '\n');
  return {lines.begin(), lines.end()};
}

}  // namespace

void write_stages(RowWriter& rows, const Dataset& batch) {
  for (const auto& [key, stage] : batch.stages) {
    const std::size_t id = index_of(key) + 1;
    std::optional<std::int64_t> repeats;
    if (stage.repeats) repeats = index_of(*stage.repeats) + 1;
    rows.erase(tables::stages, "id = ?", id);
    rows.erase(tables::stage_builds, "stage = ?", id);
    rows.insert(tables::stages, id, to_string(stage.kind), stage.is_finished, unless_empty(stage.failure),
                repeats);
    int position = 0;
    for (const BuildLabel& build : stage.builds)
      rows.insert(tables::stage_builds, id, position++, build.text);
  }
  if (const auto& bisection = batch.bisection) {
    rows.erase(tables::bisection, "1");
    rows.insert(tables::bisection, 1, join(bisection->candidates, "\n"), if_finite(bisection->change),
                bisection->is_conclusive, join(bisection->findings, "\n"));
  }
}

void read_stages(const StoredFile& file, Dataset& data) {
  for (RowReader row(file, tables::stages); row.next_numbered();) {
    Stage stage{.kind = row.named(parse_stage_kind, "kind"),
                .is_finished = row.integer() != 0,
                .failure = std::string(row.text())};
    if (const auto repeats = row.optional_uint32()) {
      if (*repeats == 0 || *repeats > data.stages.size()) row.refuse("repeats no earlier stage");
      stage.repeats = static_cast<StageId>(*repeats - 1);
    }
    data.stages.emplace(static_cast<StageId>(data.stages.size()), std::move(stage));
  }
  for (RowReader row(file, tables::stage_builds); row.next();) {
    Stage& stage = data.stages.at(static_cast<StageId>(row.index(data.stages.size(), "stage")));
    row.skip();
    stage.builds.push_back({std::string(row.text())});
  }
  for (RowReader row(file, tables::bisection); row.next_numbered();)
    data.bisection = {stored_lines(row.text()), row.optional_real(), row.integer() != 0,
                      stored_lines(row.text())};

  const auto lacks_builds = [](const auto& entry) { return entry.second.builds.empty(); };
  const auto lacks_stage = [&](const Measurement& result) {
    return result.stage != StageId::first && !data.stages.contains(result.stage);
  };
  if (std::ranges::any_of(data.stages, lacks_builds) || std::ranges::any_of(data.measurements, lacks_stage))
    refuse_damaged(file.database().name(), "a stage is missing, or has no builds");
}

}  // namespace ks::store
