// Every dispatch of a dataset, in order of arrival (not of time), at 40 bytes each.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/model/dispatch.h"
#include "engine/model/interner.h"

namespace ks {

/// Rows live in fixed blocks, so growing never moves them. Full blocks never change and are shared
/// between copies, which makes a copy a cheap snapshot for a background job.
class DispatchTable {
 public:
  static constexpr std::size_t block_size = 16384;

  Interner<NameId, std::string, std::string_view> names;
  Interner<LaneId, Lane, Lane, LaneHash> lanes;
  Interner<LaunchId, Launch, Launch, LaunchHash> launches;

  /// The row's ids must come from this table.
  void push_back(const Dispatch& row) {
    open_block_.push_back(row);
    if (open_block_.size() == block_size) seal_open_block();
  }
  /// Takes a full block without copying it, when the table ends at a block boundary.
  void append_rows(std::vector<Dispatch> rows);
  /// Adds another table's rows, translating their ids. Their measurement i becomes `measurements[i]`.
  void append(const DispatchTable& other, std::span<const MeasurementId> measurements);

  /// Calls `edit(Dispatch&)` on each row and drops those for which it returns false. Needs one block of
  /// extra memory, and leaves snapshots as they were.
  template <class Edit>
  void rewrite(Edit edit) {
    auto blocks = std::exchange(full_blocks_, {});
    blocks.push_back(std::make_shared<const Block>(std::exchange(open_block_, {})));
    for (auto& block : blocks) {
      for (Dispatch row : *block) {
        if (edit(row)) push_back(row);
      }
      block.reset();
    }
  }

  std::size_t size() const { return full_blocks_.size() * block_size + open_block_.size(); }
  bool empty() const { return size() == 0; }
  const Dispatch& operator[](std::size_t row) const { return block(row / block_size)[row % block_size]; }

  /// Block i holds the rows from i * block_size. The last one may be empty.
  std::size_t block_count() const { return full_blocks_.size() + 1; }
  std::span<const Dispatch> block(std::size_t i) const {
    return i < full_blocks_.size() ? *full_blocks_[i] : open_block_;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < block_count(); ++i) {
      for (const Dispatch& row : block(i)) visit(row);
    }
  }

  Activity activity(const Dispatch& row) const { return lanes[row.lane].activity; }

 private:
  using Block = std::vector<Dispatch>;

  void seal_open_block();

  std::vector<std::shared_ptr<const Block>> full_blocks_;
  Block open_block_;
};

}  // namespace ks
