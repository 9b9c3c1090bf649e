// Turns one well-formed row of a profiler's table into a dispatch or a launch call.
#pragma once

#include "engine/import/traces/csv/csv_values.h"
#include "engine/import/traces/spelling_cache.h"
#include "engine/import/traces/trace_batch.h"

namespace ks {

class CsvRecords {
 public:
  CsvRecords(const CsvLayout& layout, const CsvRow& row, TraceBatch& batch);

  /// Adds the current row, or a warning about it. Returns false, adding nothing, if its start is no time.
  bool add(std::int64_t line);

 private:
  bool read_times(ScaledNumber begin);
  void add_amd_kernel();
  void add_amd_copy();
  void add_amd_operation();
  void add_amd_call();
  void add_nvidia_gpu_row();
  void add_call(std::string_view function);
  void add_range(std::string_view name);
  void add_dispatch(Activity activity, std::string_view name, LaneId lane);

  std::optional<Activity> nvidia_activity() const;
  bool is_of_this_run(Nanoseconds queued) const;
  Launch kernel_launch() const;
  LaneLabel amd_queue() const;

  const CsvLayout& layout_;
  const CsvRow& row_;
  TraceBatch& batch_;
  CsvValues values_;
  /// These cover every cell that a kernel's launch, or an AMD kernel's lane, is read from.
  CsvColumnRange launch_columns_;
  CsvColumnRange lane_columns_;
  SpellingCache<LaneId> lanes_;
  std::int64_t line_ = 0;
  Nanoseconds begin_ = 0;
  Nanoseconds end_ = 0;
  bool exact_begin_ = true;
};

}  // namespace ks
