#include "engine/store/version1.h"

#include <algorithm>
#include <array>
#include <map>

#include "engine/store/build_tables.h"
#include "engine/store/schema.h"
#include "engine/store/store.h"

namespace ks::store {
namespace {

// These are the words of release 1.0.0, whatever the importers and the runner say today.
constexpr std::string_view version1_unchanged_note = "both sides have identical device code and launches";
constexpr std::array<std::pair<std::string_view, Loss>, 12> version1_message_starts{{
    {"a summary row is not a measurement", Loss::none},
    {"line is longer than ", Loss::skipped},
    {"line is not a row of this table", Loss::skipped},
    {"line holds a NUL byte", Loss::skipped},
    {"a skipped state has no measurement", Loss::skipped},
    {"a benchmark has only summary rows", Loss::skipped},
    {"a benchmark is listed but was not run", Loss::skipped},
    {"a failed state has no measurement", Loss::failed},
    // The words do not tell which, and a gate must not pass on a guess.
    {"a failed or skipped run has no measurement", Loss::failed},
    {"the input ends in this row's time", Loss::failed},
    {"the file is cut off; what came before the cut was read", Loss::failed},
    {"row is cut off or damaged", Loss::failed},
}};

Loss version1_loss(const Warning& warning) {
  const std::string& message = warning.message;
  if (!warning.line) return Loss::none;
  for (const auto& [start, loss] : version1_message_starts) {
    if (message.starts_with(start)) return loss;
  }
  if (message.find(" has no time, as on a device without that type") != std::string::npos)
    return Loss::skipped;
  return message.ends_with("; skipped") ? Loss::failed : Loss::none;
}

void infer_losses(std::vector<Warning>& warnings) {
  std::map<std::string, Loss> worst_in_file;
  for (Warning& warning : warnings) {
    Loss& worst = worst_in_file[warning.file];
    warning.loss =
        warning.message.starts_with("further warnings not listed") ? worst : version1_loss(warning);
    worst = std::max(worst, warning.loss);
  }
}

void infer_builds(Dataset& data) {
  for (const BuildLabel& label : {ref_label, cmp_label}) {
    const auto last = std::find_if(data.provenance.rbegin(), data.provenance.rend(),
                                   [&](const Fact& fact) { return fact.name == display_label(label); });
    if (last != data.provenance.rend()) data.builds.push_back({.label = label, .name = last->value});
  }
}

void infer_traced_kernels(Dataset& data) {
  const auto may_be_traced = [](const Measurement& row) { return row.axes.empty() && !row.backend; };
  if (std::ranges::none_of(data.measurements, may_be_traced)) return;
  data.dispatches.for_each([&](const Dispatch& dispatch) {
    if (dispatch.measurement == MeasurementId::none) return;
    Measurement& row = data.measurements[index_of(dispatch.measurement)];
    if (may_be_traced(row)) row.kind = RowKind::traced_kernel;
  });
}

/// That release called CUB's Dispatch* classes, which from 3.4 (3.3 for radix sorts) have tunings of their
/// own.
void infer_stand_ins(Dataset& data) {
  std::string newest;
  for (const Fact& fact : data.provenance) {
    if (fact.name.starts_with("Library") && fact.value.starts_with("CUB "))
      newest = std::max(newest, fact.value);
  }
  for (Measurement& row : data.measurements) {
    const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::find(names, row.benchmark) != names.end();
    };
    const bool is_deprecated =
        (newest >= "CUB 3.3" && is_one_of({"radix_sort_keys", "radix_sort_pairs", "segmented_radix_sort"})) ||
        (newest >= "CUB 3.4" &&
         is_one_of({"select_if", "select_flagged", "partition_if", "partition_flagged", "segmented_sort",
                    "run_length_encode", "run_length_encode_non_trivial_runs"}));
    if (is_deprecated && row.backend == BackendKind::cuda)
      row.stand_in =
          "KernelScope 1.0.0 ran CUB's deprecated layer, which has other tuning than the public call";
  }
}

void fill_added_columns(sqlite::Database& database, const Dataset& data) {
  auto set_result = database.prepare(
      "UPDATE results SET build = side, kind = ?, is_unchanged = ?, stand_in = nullif(?, '') WHERE id = ?");
  for (std::size_t i = 0; i < data.measurements.size(); ++i)
    set_result.run(to_string(data.measurements[i].kind), data.measurements[i].is_unchanged,
                   data.measurements[i].stand_in, i + 1);

  // A user may have deleted warnings, so their ids can have gaps.
  std::vector<std::int64_t> ids;
  for (auto rows = database.prepare("SELECT id FROM warnings ORDER BY id"); rows.step();)
    ids.push_back(rows.integer(0));
  auto set_loss = database.prepare("UPDATE warnings SET loss = ? WHERE id = ?");
  for (std::size_t i = 0; i < ids.size(); ++i) set_loss.run(to_string(data.warnings.at(i).loss), ids[i]);
}

}  // namespace

void complete_version1(Dataset& data) {
  infer_losses(data.warnings);
  infer_builds(data);
  infer_stand_ins(data);
  infer_traced_kernels(data);
  for (Measurement& row : data.measurements)
    row.is_unchanged = row.outcome == Outcome::skipped && row.note == version1_unchanged_note;
}

void require_sound_pages(const StoredFile& file) {
  // The check reads every page once more, which would double the time to open a long trace.
  constexpr std::uint64_t largest_checked_file = 32U << 20U;
  if (file.size() <= largest_checked_file && file.database().text("PRAGMA quick_check(1)") != "ok")
    refuse_damaged(file.database().name(), "its pages fail SQLite's quick_check");
}

void migrate_version1(sqlite::Database& database) {
  const Dataset data = read_store(database);
  database.execute(version2_additions_sql());
  fill_added_columns(database, data);
  for (const Table* table : tables::all) reset_checksum(database, *table);

  RowWriter rows(database);
  BuildWriter builds{StoredFile(database)};
  for (const Build& build : data.builds) builds.write(rows, build);
  rows.save_checksums();
}

}  // namespace ks::store
