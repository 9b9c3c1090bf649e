// Single kernels in a .kscope file: the tables `kernel_code`, `code_metrics`, `texts` and `kernel_metrics`.
#pragma once

#include <span>

#include "engine/model/dataset.h"
#include "engine/store/row_writer.h"
#include "engine/store/stored_file.h"

namespace ks::store {

/// The batch's measurement i has the id `measurements[i]`.
void write_kernels(RowWriter& rows, const Dataset& batch, std::span<const MeasurementId> measurements);

/// Adds to a dataset that has its measurements.
void read_kernels(const StoredFile& file, Dataset& data);

}  // namespace ks::store
