#include "engine/store/track_tables.h"

#include <cmath>

#include "engine/store/json_rows.h"
#include "engine/store/metric_columns.h"
#include "engine/store/stored_times.h"

namespace ks::store {

void write_track(RowWriter& rows, const MetricTrack& track, const std::stop_token& stop) {
  const Metric& metric = *track.metric;
  std::size_t id =
      rows.query("max(id)", tables::tracks, "device = ? AND name = ? AND unit = ? AND source = ?",
                 track.device, metric.name, metric.unit, to_string(metric.source));
  if (id == 0) {
    id = rows.next_id(tables::tracks);
    rows.insert(tables::tracks, id, track.device, metric.name, metric.unit, to_string(metric.source));
  }
  for (std::size_t i = 0; i < track.points.block_count(); ++i) {
    if (stop.stop_requested()) throw Cancelled();
    const Nanoseconds origin = track.points.block(i).front().time;
    JsonRowsWriter points;
    for (const TrackPoint& point : track.points.block(i)) {
      if (!is_possible_time(point.time)) refuse_to_write(rows, "a track has impossible times");
      if (std::isfinite(point.value)) points.add(point.time - origin, point.value);
    }
    rows.insert(tables::track_blocks, rows.next_id(tables::track_blocks), id, origin, points.text());
  }
}

std::vector<MetricTrack> read_tracks(const StoredFile& file, const std::stop_token& stop) {
  std::vector<MetricTrack> tracks;
  for (RowReader row(file, tables::tracks); row.next_numbered();)
    tracks.push_back({std::string(row.text()), &read_metric(row)});
  for (RowReader row(file, tables::track_blocks); row.next_numbered();) {
    if (stop.stop_requested()) throw Cancelled();
    MetricTrack& track = tracks[row.index(tracks.size(), "track")];
    const Nanoseconds origin = row.integer();
    Nanoseconds distance = 0;
    double value = 0;
    for (JsonRowsReader points(row); points.next(distance, value);) {
      if (!std::isfinite(value)) row.refuse("lacks a finite number");
      track.points.push_back({time_after(origin, distance, row), value});
    }
  }
  return tracks;
}

}  // namespace ks::store
