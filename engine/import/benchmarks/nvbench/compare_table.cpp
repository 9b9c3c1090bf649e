// The tables of nvbench's compare scripts: the old one, and the robust one in its three displays.
#include <algorithm>
#include <array>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/nvbench/nvbench.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/benchmarks/tables/configuration_columns.h"

namespace ks::benchmarks {
namespace {

bool is_compare_result(const Heading& heading) {
  constexpr std::array<std::string_view, 15> keys{"ref",      "cmp",     "reftime", "cmptime", "refnoise",
                                                  "cmpnoise", "refspan", "cmpspan", "diff",    "%diff",
                                                  "%cdiff",   "change",  "reason",  "status",  "benchmark"};
  return heading.key.empty() || std::ranges::find(keys, heading.key) != keys.end();
}

/// The centre of "19.944 [-0.5, +0.2] us", "1.234 ms [-5, +2] us" or "19.[444 / 944 / 990] us".
std::string centre_of(std::string_view cell) {
  const auto open = cell.find('[');
  const auto close = cell.find(']', open);
  if (close == std::string_view::npos) return std::string(cell);
  std::string centre(trim(cell.substr(0, open)));
  const auto bounds = split(cell.substr(open + 1, close - open - 1), '/');
  if (bounds.size() == 3) centre += trim(bounds[1]);
  return parse_seconds(centre) ? centre : centre.append(cell.substr(close + 1));
}

/// The status without the emoji, emphasis or colour markup around it.
std::string status_in(std::string_view cell) {
  for (const char* status : {"PASS", "FAIL", "SAME", "FAST", "SLOW", "AMBG", "????"}) {
    if (contains_ignoring_case(cell, status)) return status;
  }
  return std::string(cell);
}

std::string comparison_name(const Caption& caption) {
  const bool says_little = caption.heading.empty() || caption.heading == "base";
  if (says_little && !caption.program.empty()) return caption.program;
  return caption.heading.empty() ? "comparison" : caption.heading;
}

void read_side(const TextTable& table, const Row& row, const BuildLabel& build, Collector& results,
               Measurement& into) {
  const std::string& key = build.text;
  const std::size_t time = table.header.find({key + "time", key}).value_or(0);
  Row centred = row;
  centred.cells[time] = centre_of(row[time]);
  into.build = build;
  into.time_s = table.time_in(centred, time, 1e-6, results);
  const auto noise = table.header.find({key + "noise"});
  into.noise = parse_fraction(row[noise], table.unit_of(noise));
}

}  // namespace

bool is_compare_header(const Header& header) {
  if (header.has("reftime") && header.has("cmptime")) return true;
  return header.has("ref") && header.has("cmp") && header.find({"status", "change"});
}

void read_compare_table(const TextTable& table, Collector& results) {
  results.recognise("nvbench-table");
  const Header& header = table.header;
  if (!header.has("refnoise")) {
    results.warn(std::nullopt,
                 "a compare table has no noise columns; compare the two JSON files for surer verdicts");
  }
  std::vector<std::size_t> candidates;
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (!is_compare_result(header[column])) candidates.push_back(column);
  }
  const std::size_t time = header.find({"reftime", "ref"}).value_or(0);
  const auto columns = sort_out_remarks(table, table.whole_rows(), candidates, time, results);
  table.read_rows(results, [&](const Row& row) {
    Measurement ref{.benchmark = std::string(row[header.find({"benchmark"})]),
                    .device = table.caption.device};
    if (ref.benchmark.empty()) ref.benchmark = comparison_name(table.caption);
    ref.axes = columns.read_axes(header, row);
    columns.add_remarks(header, row, ref);
    ref.reported = status_in(row[header.find({"status"})]);
    Measurement cmp = ref;
    if (!table.caption.cmp_device.empty()) cmp.device = table.caption.cmp_device;
    read_side(table, row, ref_label, results, ref);
    read_side(table, row, cmp_label, results, cmp);
    results.add(row.line, std::move(ref));
    results.add(row.line, std::move(cmp));
  });
}

}  // namespace ks::benchmarks
