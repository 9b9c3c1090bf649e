// Metric tracks in a .kscope file: the tables `tracks` and `track_blocks`.
#pragma once

#include <stop_token>
#include <vector>

#include "engine/model/metric_track.h"
#include "engine/store/row_writer.h"
#include "engine/store/stored_file.h"

namespace ks::store {

/// Adds to the track with the same device and metric, if there is one. Leaves out values that are not finite.
void write_track(RowWriter& rows, const MetricTrack& track, const std::stop_token& stop);

std::vector<MetricTrack> read_tracks(const StoredFile& file, const std::stop_token& stop);

}  // namespace ks::store
