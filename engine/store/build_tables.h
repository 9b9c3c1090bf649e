// Builds in a .kscope file: the tables `builds`, `build_items`, `build_inputs`, `checkouts` and `patches`.
#pragma once

#include <vector>

#include "engine/model/build.h"
#include "engine/store/row_writer.h"
#include "engine/store/stored_file.h"

namespace ks::store {

/// A run sends each build again and again as its seal grows, so this writes only what has changed.
class BuildWriter {
 public:
  explicit BuildWriter(const StoredFile& file);

  /// Replaces the build with the same label, if there is one.
  void write(RowWriter& rows, const Build& build);

 private:
  std::vector<Build> stored_;
};

std::vector<Build> read_builds(const StoredFile& file);

}  // namespace ks::store
