// Adds batches to the tables of an open .kscope file. Transactions and files are the caller's business.
#pragma once

#include <stop_token>

#include "engine/model/dataset.h"
#include "engine/store/build_tables.h"
#include "engine/store/dispatch_tables.h"
#include "engine/store/host_tables.h"
#include "engine/store/note_tables.h"

namespace ks::store {

class TableWriter {
 public:
  /// Follows on from what the database holds, which must be of the present version. After a rollback, make a
  /// new writer.
  explicit TableWriter(sqlite::Database& database) : TableWriter(database, StoredFile(database)) {}

  void append(const Dataset& batch, const std::stop_token& stop = {});

 private:
  TableWriter(sqlite::Database& database, const StoredFile& file)
      : rows_(database), notes_(file), builds_(file), dispatches_(file), host_(file) {}

  RowWriter rows_;
  NoteWriter notes_;
  BuildWriter builds_;
  DispatchWriter dispatches_;
  HostWriter host_;
};

}  // namespace ks::store
