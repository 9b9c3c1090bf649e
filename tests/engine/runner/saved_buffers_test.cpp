#include "engine/runner/nvbench/saved_buffers.h"

#include <gtest/gtest.h>

#include "engine/runner/host_backend.h"

namespace ks {
namespace {

/// Two sides share three buffers of one number each: a table, data that is changed in place, and an output.
class SharedBuffers : public testing::Test {
 protected:
  std::unique_ptr<SavedBuffers> set_up_side(std::int64_t own_table, std::int64_t own_data) {
    auto saved = std::make_unique<SavedBuffers>(
        *backend, allocate_device_memory(*backend, SavedBuffers::bytes_for(plan)), plan, known);
    saved->before_set_up(std::array<void*, 3>{&table, &data, &output});
    table = own_table;
    data = own_data;
    saved->after_set_up();
    output = ++data;
    saved->after_first_launch();
    return saved;
  }

  void launch(SavedBuffers& side) {
    output = ++data;
    side.after_launch();
  }

  std::unique_ptr<Backend> backend = open_host_backend();
  std::vector<LastingAllocation> plan{{0, 8}, {1, 8}, {2, 8}};
  KnownContents known;
  std::int64_t table = 0;
  std::int64_t data = 0;
  std::int64_t output = 0;
};

TEST_F(SharedBuffers, EachSideFindsItsOwnInput) {
  const auto one = set_up_side(1, 10);
  const auto other = set_up_side(2, 20);
  for (const bool is_one : {true, false, false, true, true}) {
    SavedBuffers& side = is_one ? *one : *other;
    side.restore();
    EXPECT_EQ(table, is_one ? 1 : 2);
    EXPECT_EQ(data, is_one ? 10 : 20);
    launch(side);
  }
}

TEST_F(SharedBuffers, AnOutputAndATableThatBothSidesShareAreLeftAlone) {
  const auto one = set_up_side(1, 10);
  const auto other = set_up_side(1, 10);
  one->restore();
  launch(*one);
  // Only a copy could undo this.
  table = -1;
  other->restore();
  EXPECT_EQ(table, -1);
  EXPECT_EQ(output, 11);
  EXPECT_EQ(data, 10);
}

}  // namespace
}  // namespace ks
