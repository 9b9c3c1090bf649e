// The stages of a watch, a bisection or a ranking, and how a bisection ended.
#pragma once

#include "engine/model/dataset.h"
#include "engine/store/row_writer.h"
#include "engine/store/stored_file.h"

namespace ks::store {

void write_stages(RowWriter& rows, const Dataset& batch);
/// The data must have its measurements by now.
void read_stages(const StoredFile& file, Dataset& data);

}  // namespace ks::store
