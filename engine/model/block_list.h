// A list for millions of rows. Full blocks never change and are shared, so a copy is a cheap snapshot.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace ks {

template <class Row>
class BlockList {
 public:
  static constexpr std::size_t block_size = 16384;

  BlockList() = default;
  BlockList(std::initializer_list<Row> rows) {
    for (const Row& row : rows) push_back(row);
  }

  void push_back(const Row& row) {
    open_block_.push_back(row);
    if (open_block_.size() == block_size)
      full_blocks_.push_back(std::make_shared<const std::vector<Row>>(std::exchange(open_block_, {})));
  }

  /// Calls `edit(Row&)` on each row and drops those for which it returns false.
  template <class Edit>
  void rewrite(Edit edit) {
    std::exchange(*this, {}).for_each([&](Row row) {
      if (edit(row)) push_back(row);
    });
  }

  std::size_t size() const { return full_blocks_.size() * block_size + open_block_.size(); }
  bool empty() const { return size() == 0; }
  const Row& operator[](std::size_t row) const { return block(row / block_size)[row % block_size]; }

  /// No block is empty.
  std::size_t block_count() const { return full_blocks_.size() + (open_block_.empty() ? 0 : 1); }
  std::span<const Row> block(std::size_t i) const {
    return i < full_blocks_.size() ? *full_blocks_[i] : open_block_;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < block_count(); ++i) {
      for (const Row& row : block(i)) visit(row);
    }
  }

  bool operator==(const BlockList& other) const {
    const auto rows = [](const auto& block) -> const std::vector<Row>& { return *block; };
    return open_block_ == other.open_block_ &&
           std::ranges::equal(full_blocks_, other.full_blocks_, {}, rows, rows);
  }

 private:
  std::vector<std::shared_ptr<const std::vector<Row>>> full_blocks_;
  std::vector<Row> open_block_;
};

}  // namespace ks
