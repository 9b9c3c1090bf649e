// Dispatches in a .kscope file: the tables `names`, `lanes`, `launches` and `dispatch_blocks`.
#pragma once

#include <functional>
#include <span>
#include <stop_token>

#include "engine/model/dispatch_table.h"
#include "engine/sqlite/database.h"
#include "engine/store/store.h"

namespace ks::store {

class DispatchWriter {
 public:
  /// Follows on from what the database holds. After a rollback, make a new writer.
  explicit DispatchWriter(sqlite::Database& database);

  /// The rows' measurement i becomes `measurements[i]`.
  void append(const DispatchTable& batch, std::span<const MeasurementId> measurements,
              const std::stop_token& stop);

 private:
  void write_block(std::span<const Dispatch> rows);

  sqlite::Database& database_;
  /// The file's names, lanes and launches, and no rows.
  DispatchTable known_;
  std::size_t next_id_;
};

std::size_t count_dispatches(const sqlite::Database& database);

/// Both give a table without rows. The details include the launches.
DispatchTable read_names_and_lanes(const sqlite::Database& database);
DispatchTable read_dispatch_details(const sqlite::Database& database);

DispatchTable read_dispatches(const sqlite::Database& database, std::size_t measurement_count,
                              const std::stop_token& stop, const std::function<void(double)>& progress,
                              const DispatchVisitor& visit);

}  // namespace ks::store
