#include "engine/import/traces/sqlite/table_scan.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {
namespace {

/// Empty if there is no such table.
std::string select_what_exists(const sqlite::Database& database, const std::string& table,
                               std::initializer_list<std::string_view> wanted) {
  const auto present = database.columns(table);
  if (present.empty()) return {};
  std::vector<std::string> columns;
  for (const std::string_view column : wanted) {
    columns.push_back(std::ranges::find(present, column) != present.end() ? sqlite::quote_identifier(column)
                                                                          : "NULL");
  }
  return fmt::format("SELECT {} FROM {}", join(columns, ", "), sqlite::quote_identifier(table));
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

}  // namespace

TableScan::TableScan(const sqlite::Database& database, const Input& input, const TraceOptions& options)
    : database_(database), input_(input), builder_(input, options) {}

void TableScan::each_row(const std::string& table, std::initializer_list<std::string_view> columns,
                         const Visit& visit) {
  std::optional<sqlite::Statement> query;
  auto damage = damage_during([&] {
    const std::string sql = select_what_exists(database_, table, columns);
    if (!sql.empty()) query.emplace(database_.prepare(sql));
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
                                    quoted_excerpt(table), trim(cause)));
  }
}

void TableScan::add(const sqlite::Statement& row, std::string_view name, LaneId lane, const Launch& launch,
                    Nanoseconds queued) {
  if (!row.is_integer(0) || !row.is_integer(1) || (row.integer(0) == 0 && row.integer(1) == 0)) {
    batch_.log().add(0, fmt::format("{} lacks a timestamp; skipped", quoted_excerpt(name)));
    return;
  }
  batch_.add({row.integer(0), row.integer(1), queued, batch_.name(name), lane, batch_.launch(launch)},
             [] { return 0; });
}

RowLookup::RowLookup(const sqlite::Database& database, const std::string& table,
                     std::initializer_list<std::string_view> columns) {
  damage_during([&] {
    const std::string sql = select_what_exists(database, table, columns);
    if (!sql.empty()) query_.emplace(database.prepare(sql + " WHERE id = ?"));
  });
}

const sqlite::Statement* RowLookup::find(std::int64_t id) {
  bool found = false;
  if (query_) damage_during([&] { found = query_->bind(id).step(); });
  return found ? &*query_ : nullptr;
}

std::string_view RowLookup::text(std::int64_t id) {
  const auto [entry, is_new] = texts_.try_emplace(id);
  if (const auto* row = is_new ? find(id) : nullptr) entry->second = row->text(0);
  return entry->second;
}

std::optional<std::uint64_t> count_in(const sqlite::Statement& row, int column) {
  const auto value = row.optional_integer(column);
  return value >= 0 ? std::optional(static_cast<std::uint64_t>(*value)) : std::nullopt;
}

Extents extents_in(const sqlite::Statement& row, int first_column) {
  return {count_in(row, first_column).value_or(0), count_in(row, first_column + 1).value_or(0),
          count_in(row, first_column + 2).value_or(0)};
}

}  // namespace ks
