// Host events in a .kscope file: the tables `host_names`, `host_lanes`, `host_blocks` and `link_blocks`.
#pragma once

#include <stop_token>

#include "engine/model/dataset.h"
#include "engine/store/row_writer.h"
#include "engine/store/stored_file.h"

namespace ks::store {

class HostWriter {
 public:
  explicit HostWriter(const StoredFile& file);

  /// The batch's dispatches will follow `dispatches_before` others.
  void append(RowWriter& rows, const Dataset& batch, std::size_t dispatches_before,
              const std::stop_token& stop);

 private:
  /// The file's names and lanes, and no events.
  HostEvents known_;
  std::size_t event_count_;
};

HostEvents read_host_events(const StoredFile& file, std::size_t dispatch_count, const std::stop_token& stop);

}  // namespace ks::store
