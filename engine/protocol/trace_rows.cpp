#include "engine/protocol/trace_rows.h"

namespace ks {

Dispatch to_dispatch(const TraceRecord& record, std::string device, std::string queue, DispatchTable& table) {
  Activity activity = Activity::kernel;
  if (record.kind == TraceRecord::Kind::copy) activity = Activity::copy;
  if (record.kind == TraceRecord::Kind::memset) activity = Activity::memset;

  Launch launch{record.grid, record.block};
  launch.bytes_moved = record.bytes;
  if (record.grid[0] > 0) {
    launch.registers = record.registers;
    launch.shared_bytes = record.shared_bytes;
  }

  Dispatch row{record.begin_ns, record.end_ns};
  row.name = table.names.intern(record.name);
  row.lane = table.lanes.intern({std::move(device), std::move(queue), activity});
  if (launch != Launch()) row.launch = table.launches.intern(launch);
  return row;
}

}  // namespace ks
