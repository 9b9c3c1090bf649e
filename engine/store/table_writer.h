// Adds batches to the tables of an open .kscope file. Transactions and files are the caller's business.
#pragma once

#include <stop_token>

#include "engine/model/dataset.h"
#include "engine/sqlite/database.h"
#include "engine/store/dispatch_tables.h"

namespace ks::store {

class TableWriter {
 public:
  /// Follows on from what the database holds. After a rollback, make a new writer.
  explicit TableWriter(sqlite::Database& database) : database_(database), dispatches_(database) {}

  void append(const Dataset& batch, const std::stop_token& stop = {});

 private:
  sqlite::Database& database_;
  DispatchWriter dispatches_;
};

}  // namespace ks::store
