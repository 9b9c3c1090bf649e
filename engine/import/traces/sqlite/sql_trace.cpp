#include "engine/import/traces/sqlite/sql_trace.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

/// The order in which read() selects them.
namespace sql_column {
enum : int {
  begin,
  end,
  kind,
  name,
  device,
  queue,
  correlation,
  bytes,
  grid,
  block = grid + 3,
  registers = block + 3,
  shared
};
}

/// Braces within quotes are a file's own text, and stay.
std::string with_present_columns(std::string_view sql, const std::vector<std::string>& present) {
  std::string expanded;
  char quote = 0;
  for (std::size_t i = 0; i < sql.size(); ++i) {
    const char c = sql[i];
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) quote = quote == 0 ? c : '\0';
    if (quote != 0 || c != '{') {
      expanded += c;
      continue;
    }
    const std::string_view column = sql.substr(i + 1, sql.find('}', i) - i - 1);
    expanded += std::ranges::find(present, column) == present.end() ? "NULL"
                                                                    : "t." + sqlite::quote_identifier(column);
    i += column.size() + 1;
  }
  return expanded;
}

/// Runs `work`, and gives the message of the database error that ended it.
template <class Work>
std::optional<std::string> damage_during(Work work) {
  try {
    work();
    return std::nullopt;
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    return error.what();
  }
}

/// Nothing for NULL or a negative value.
std::optional<std::uint64_t> count_in(const sqlite::Statement& row, int column) {
  const auto value = row.optional_integer(column);
  return value >= 0 ? std::optional(static_cast<std::uint64_t>(*value)) : std::nullopt;
}

Launch launch_in(const sqlite::Statement& row, bool has_grid_in_threads) {
  const auto extents = [&](int first) {
    return Extents{count_in(row, first).value_or(0), count_in(row, first + 1).value_or(0),
                   count_in(row, first + 2).value_or(0)};
  };
  Launch launch{.registers = launch_figure(count_in(row, sql_column::registers)),
                .shared_bytes = launch_figure(count_in(row, sql_column::shared))};
  if (has_grid_in_threads) {
    set_grid_of_threads(launch, extents(sql_column::grid), extents(sql_column::block));
  } else {
    set_grid_of_blocks(launch, extents(sql_column::grid), extents(sql_column::block));
  }
  return launch;
}

}  // namespace

std::size_t SqlTrace::read(const SqlRecords& records) {
  const std::uint64_t before = rows_;
  select(records.table,
         join({records.times, records.kind, records.name, records.device, records.queue, records.correlation,
               records.bytes, records.launch},
              ", "),
         records.rest, [&](const sqlite::Statement& row) { add(row, records.has_grid_in_threads); });
  return rows_ - before;
}

void SqlTrace::add(const sqlite::Statement& row, bool has_grid_in_threads) {
  const bool is_timed = row.is_integer(sql_column::begin) && row.is_integer(sql_column::end);
  const Nanoseconds begin = row.integer(sql_column::begin);
  const Nanoseconds end = row.integer(sql_column::end);
  const std::string_view kind = row.text(sql_column::kind);
  const std::string_view name = row.text(sql_column::name);
  const LaneLabel device{{}, row.text(sql_column::device)};
  const std::string_view queue = row.text(sql_column::queue);
  const std::uint64_t call = count_in(row, sql_column::correlation).value_or(0);
  if (kind == "call") {
    if (row.is_integer(sql_column::begin))
      batch_.add_call(name, batch_.thread(device.id, queue), begin, end, call);
    return;
  }
  auto activity = parse_activity(kind);
  if (!activity) activity = rpd_operation_activity(kind);
  if (!activity) {
    batch_.log().note(fmt::format("operations of the type {} are left out", quoted_excerpt(kind)));
  } else if (!is_timed || (begin == 0 && end == 0)) {
    batch_.log().add(0, fmt::format("{} lacks a timestamp; skipped", quoted_excerpt(name)));
  } else if (activity == Activity::range) {
    batch_.add({begin, end, unknown_time, batch_.name(name), batch_.thread(device.id, queue)},
               [] { return 0; });
  } else {
    const Launch launch = activity == Activity::kernel
                              ? launch_in(row, has_grid_in_threads)
                              : Launch{.bytes_moved = count_in(row, sql_column::bytes).value_or(0)};
    batch_.add({begin, end, call > 0 ? queued_by_call(call) : unknown_time, batch_.name(name),
                batch_.lane(*activity, device, {{}, queue}), batch_.launch(launch)},
               [] { return 0; });
  }
}

void SqlTrace::select(const std::string& table, std::string_view columns, std::string_view rest,
                      const Visit& visit) {
  std::optional<sqlite::Statement> query;
  auto damage = damage_during([&] {
    const auto present = database_.columns(table);
    if (present.empty()) return;
    query.emplace(database_.prepare(with_present_columns(
        fmt::format("SELECT {} FROM {} t {}", columns, sqlite::quote_identifier(table), rest), present)));
  });
  for (bool more = query.has_value(); more && !damage;) {
    damage = damage_during([&] {
      for (int i = 0; i < 4096 && (more = query->step()); ++i, ++rows_) visit(*query);
    });
    builder_.take(batch_);
    // Counting rows first would take a scan of its own.
    constexpr double typical_row_bytes = 70;
    input_.report_progress(std::min(0.99, static_cast<double>(rows_) * typical_row_bytes /
                                              static_cast<double>(database_.size_at_opening() + 1)));
  }
  if (damage) {
    const std::string_view cause = std::string_view(*damage).substr(
        damage->starts_with(database_.name()) ? database_.name().size() + 1 : 0);
    builder_.log().note(fmt::format("table {} cannot be read to its end ({}); the rows before that are kept",
                                    quoted_excerpt(table), trim(cause)),
                        Loss::failed);
  }
}

std::string SqlTrace::look_up(const std::string& table, std::string_view column, std::string_view key,
                              std::string_view id) const {
  if (!has_column(table, column) || !has_column(table, id)) return "NULL";
  // A table that a cut has taken must not fail the queries that only refer to it.
  const std::string from = sqlite::quote_identifier(table);
  if (damage_during([&] { database_.integer(fmt::format("SELECT 1 FROM {} LIMIT 1", from)); })) return "NULL";
  return fmt::format("(SELECT {} FROM {} WHERE {} = {})", sqlite::quote_identifier(column), from,
                     sqlite::quote_identifier(id), key);
}

bool SqlTrace::has_column(const std::string& table, std::string_view column) const {
  std::vector<std::string> present;
  damage_during([&] { present = database_.columns(table); });
  return std::ranges::find(present, column) != present.end();
}

std::string sql_text(std::string_view text) {
  std::string literal = "'";
  for (const char c : text) literal.append(c == '\'' ? 2 : 1, c);
  return literal + "'";
}

}  // namespace ks
