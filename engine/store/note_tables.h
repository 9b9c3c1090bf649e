// What a .kscope file says about its results: the tables `properties`, `devices`, `warnings`, `provenance`,
// `saved_views` and `view_settings`.
#pragma once

#include <vector>

#include "engine/model/dataset.h"
#include "engine/store/row_writer.h"
#include "engine/store/stored_file.h"

namespace ks::store {

class NoteWriter {
 public:
  explicit NoteWriter(const StoredFile& file);

  /// Merges as Dataset::append does.
  void write(RowWriter& rows, const Dataset& batch);
  /// The file's devices and baseline, and nothing else.
  const Dataset& stored() const { return stored_; }

 private:
  Dataset stored_;
};

std::vector<Device> read_devices(const StoredFile& file);
/// A dataset with nothing but what these tables hold.
Dataset read_notes(const StoredFile& file);

}  // namespace ks::store
