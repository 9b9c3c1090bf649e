#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "engine/base/error.h"
#include "engine/base/pages.h"
#include "engine/base/work_queue.h"
#include "engine/store/dispatch_block.h"
#include "engine/store/dispatch_tables.h"
#include "engine/store/interned_rows.h"
#include "engine/store/row_reader.h"
#include "engine/store/schema.h"

namespace ks::store {
namespace {

Launch read_launch(RowReader& row) {
  Launch launch;
  for (std::uint32_t& extent : launch.grid) extent = row.optional_uint32().value_or(0);
  for (std::uint32_t& extent : launch.block) extent = row.optional_uint32().value_or(0);
  launch.registers = row.optional_uint32();
  launch.shared_bytes = row.optional_uint32();
  launch.bytes_moved = static_cast<std::uint64_t>(row.optional_integer().value_or(0));
  return launch;
}

BlockLayout read_layout(RowReader& row) {
  BlockLayout layout{.origin = row.integer()};
  for (std::size_t& width : layout.widths) {
    width = static_cast<std::size_t>(row.integer());
    if (width > BlockLayout::widest_field) row.refuse("has an impossible width");
  }
  return layout;
}

/// Cuts the file's blocks at the table's block boundaries, and unpacks each part on another thread while
/// this one reads on.
class BlockUnpacker {
 public:
  BlockUnpacker(DispatchTable& table, std::size_t measurement_count, std::string name,
                const DispatchVisitor& visit)
      : table_(table),
        counts_{table.names.size(), table.lanes.size(), table.launches.size(), measurement_count},
        name_(std::move(name)),
        visit_(visit) {}

  void add(const BlockLayout& layout, std::string_view records) {
    const std::size_t record_size = layout.record_size();
    while (!records.empty()) {
      const std::size_t count = std::min(records.size() / record_size, DispatchTable::block_size - gathered_);
      DispatchBlock& piece = pieces_.emplace_back(DispatchBlock{.layout = layout});
      // Unpacking adds padding, which must not cost another copy.
      piece.records.reserve(count * record_size + sizeof(std::uint64_t));
      piece.records.assign(records.substr(0, count * record_size));
      records.remove_prefix(piece.records.size());
      gathered_ += count;
      if (gathered_ == DispatchTable::block_size) start_full_block();
    }
  }

  void finish() {
    while (!running_.empty()) collect();
    append(unpack(std::move(pieces_), gathered_));
  }

 private:
  std::vector<Dispatch> unpack(std::vector<DispatchBlock> pieces, std::size_t count) const {
    std::vector<Dispatch> rows;
    rows.reserve(count);
    map_pages_ahead(storage_of(rows));
    for (DispatchBlock& piece : pieces) {
      if (!unpack_dispatches(std::move(piece), counts_, rows)) {
        refuse_damaged(name_, "dispatch_blocks holds a record that cannot be right");
      }
    }
    return rows;
  }

  void start_full_block() {
    if (running_.size() >= most_running) collect();
    const auto task = std::make_shared<std::packaged_task<std::vector<Dispatch>()>>(
        [this, pieces = std::exchange(pieces_, {})]() mutable {
          return unpack(std::move(pieces), DispatchTable::block_size);
        });
    gathered_ = 0;
    running_.push_back(task->get_future());
    workers_.post([task](const std::stop_token&) { (*task)(); });
  }

  void collect() {
    append(running_.front().get());
    running_.pop_front();
  }

  void append(std::vector<Dispatch> rows) {
    if (visit_) visit_(table_, rows);
    table_.append_rows(std::move(rows));
  }

  static constexpr std::size_t most_running = 8;

  DispatchTable& table_;
  IdCounts counts_;
  std::string name_;
  const DispatchVisitor& visit_;
  std::vector<DispatchBlock> pieces_;
  std::size_t gathered_ = 0;
  std::deque<std::future<std::vector<Dispatch>>> running_;
  /// Last, so that its tasks end before what they use.
  WorkQueue workers_{std::clamp(std::thread::hardware_concurrency(), 1U, 4U)};
};

}  // namespace

std::size_t count_dispatches(const sqlite::Database& database) {
  return static_cast<std::size_t>(
      database.integer("SELECT first_id - 1 + length(records) / instr(records, ' ') FROM dispatch_blocks "
                       "ORDER BY first_id DESC LIMIT 1"));
}

DispatchTable read_names_and_lanes(const StoredFile& file) {
  DispatchTable table;
  for (RowReader row(file, tables::names); row.next_numbered();) {
    add_distinct(table.names, row.text(), row);
  }
  for (RowReader row(file, tables::lanes); row.next_numbered();) {
    const Activity activity = row.named(parse_activity, "activity");
    add_distinct(table.lanes, Lane{std::string(row.text()), std::string(row.text()), activity}, row);
  }
  return table;
}

DispatchTable read_dispatch_details(const StoredFile& file) {
  DispatchTable table = read_names_and_lanes(file);
  RowReader row(file, tables::launches);
  while (row.next_numbered()) add_distinct(table.launches, read_launch(row), row);
  return table;
}

DispatchTable read_dispatches(const StoredFile& file, std::size_t measurement_count,
                              const std::stop_token& stop, const std::function<void(double)>& progress,
                              const DispatchVisitor& visit) {
  const sqlite::Database& database = file.database();
  DispatchTable table = read_dispatch_details(file);
  BlockUnpacker unpacker(table, measurement_count, database.name(), visit);
  const auto last_id = static_cast<double>(database.integer("SELECT max(first_id) FROM dispatch_blocks"));
  std::int64_t next_id = 1;
  RowReader row(file, tables::dispatch_blocks);
  while (row.next()) {
    if (stop.stop_requested()) throw Cancelled();
    if (row.integer() != next_id) row.refuse("does not follow on from the row before it");
    if (progress)
      progress(static_cast<double>(next_id - 1) / std::max(last_id, static_cast<double>(next_id)));
    const BlockLayout layout = read_layout(row);
    const std::string_view records = row.text();
    if (records.size() % layout.record_size() != 0) row.refuse("ends in the middle of a record");
    next_id += static_cast<std::int64_t>(records.size() / layout.record_size());
    unpacker.add(layout, records);
  }
  unpacker.finish();
  return table;
}

}  // namespace ks::store
