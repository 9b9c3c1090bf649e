#include "widgets/document/selection.h"

#include <gmock/gmock.h>

#include "tests/support/comparison_builder.h"
#include "tests/support/trace_builder.h"
#include "widgets/document/document.h"

namespace ks::test {
namespace {

class SavedSelection : public testing::Test {
 protected:
  SavedSelection() {
    add_dispatch(data_, "a", 0, 1);
    add_dispatch(data_, "b", 1, 2);
  }

  Dataset data_ = slower_when_large();
  Selection chosen_{{MeasurementId{7}, MeasurementId{0}, MeasurementId{1}, MeasurementId{2}}, 1};
};

TEST_F(SavedSelection, ComesBackInItsOrderAndIsThenNoSetting) {
  EXPECT_EQ(to_text(chosen_, data_), "7,0-2 of 64; 1 of 2");
  Document document;
  document.reset(data_);
  document.select(chosen_);
  document.reset(document.snapshot_with_settings().to_dataset());
  EXPECT_EQ(document.selection(), chosen_);

  document.select({});
  document.reset(document.snapshot_with_settings().to_dataset());
  EXPECT_EQ(document.selection(), Selection());
}

TEST_F(SavedSelection, IsDroppedWhereItCouldNameOtherRows) {
  for (const char* text :
       {"7 of 65;  of 2", "64 of 64; 2 of 2", "3-1 of 64; -1 of 2", "0-63,0-63 of 64;", "x", ""})
    EXPECT_EQ(selection_from(text, data_), Selection()) << text;
}

}  // namespace
}  // namespace ks::test
