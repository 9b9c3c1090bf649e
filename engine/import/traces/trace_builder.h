// Gathers batches, in file order, into a Trace: applies the time window and keeps the totals.
#pragma once

#include <functional>
#include <string_view>

#include "engine/import/input/input.h"
#include "engine/import/traces/host_collector.h"
#include "engine/import/traces/trace.h"
#include "engine/import/traces/trace_batch.h"
#include "engine/import/warning_log.h"

namespace ks {

class TraceBuilder {
 public:
  TraceBuilder(const Input& input, const TraceOptions& options);

  /// Empties the batch. Its warnings count lines from the line after `lines_before`.
  void take(TraceBatch& batch, std::int64_t lines_before = 0);
  /// For files that repeat a dispatch on consecutive rows, once for each hardware counter.
  void drop_repeated_rows(bool drop) { drop_repeats_ = drop; }

  /// Records a GPU model in the provenance, once.
  void note_gpu(std::string_view model);

  Trace& trace() { return trace_; }
  WarningLog& log() { return log_; }
  Trace finish(std::string_view format, std::string_view advice);

 private:
  void take_rows(TraceBatch& batch);
  void take_host_records(TraceBatch& batch);

  const Input& input_;
  TimeWindow window_;
  Trace trace_;
  WarningLog log_;
  HostCollector host_;
  bool drop_repeats_ = false;
  TimeWindow previous_row_ = empty_window;
};

/// Recognises epoch times by their size, and drops an offset that cannot apply to the trace's span.
void settle_clock(Trace& trace);

/// Lanes that come out equal become one.
void relabel_lanes(DispatchTable& table, const std::function<void(Lane&)>& relabel);

}  // namespace ks
