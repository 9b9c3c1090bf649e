// Dispatches in a .kscope file: the tables `names`, `lanes`, `launches` and `dispatch_blocks`.
#pragma once

#include <functional>
#include <span>
#include <stop_token>

#include "engine/model/dispatch_table.h"
#include "engine/store/row_writer.h"
#include "engine/store/store.h"
#include "engine/store/stored_file.h"

namespace ks::store {

class DispatchWriter {
 public:
  /// Follows on from what the database holds. After a rollback, make a new writer.
  explicit DispatchWriter(const StoredFile& file);

  /// The rows' measurement i becomes `measurements[i]`.
  void append(RowWriter& writer, const DispatchTable& batch, std::span<const MeasurementId> measurements,
              const std::stop_token& stop);
  /// How many the file holds.
  std::size_t count() const { return next_id_ - 1; }

 private:
  void write_block(RowWriter& writer, std::span<const Dispatch> rows);

  /// The file's names, lanes and launches, and no rows.
  DispatchTable known_;
  std::size_t next_id_;
};

std::size_t count_dispatches(const sqlite::Database& database);

/// Both give a table without rows. The details include the launches.
DispatchTable read_names_and_lanes(const StoredFile& file);
DispatchTable read_dispatch_details(const StoredFile& file);

DispatchTable read_dispatches(const StoredFile& file, std::size_t measurement_count,
                              const std::stop_token& stop, const std::function<void(double)>& progress,
                              const DispatchVisitor& visit);

}  // namespace ks::store
