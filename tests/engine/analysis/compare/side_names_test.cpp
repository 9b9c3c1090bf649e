#include "engine/analysis/compare/side_names.h"

#include <gmock/gmock.h>

namespace ks {
namespace {

using testing::FieldsAre;

TEST(SideNames, AreTheFileNamesWhereThoseDiffer) {
  EXPECT_THAT(side_names_of("/runs/old.json", "/runs/new/"), FieldsAre("old.json", "new"));
  EXPECT_THAT(side_names_of("-", "b.md"), FieldsAre("stdin", "b.md"));
}

TEST(SideNames, OfNamesakesBeginWhereThePathsPart) {
  EXPECT_THAT(side_names_of("/w/main/build/b.json", "/w/fix/build/b.json"),
              FieldsAre("main/build/b.json", "fix/build/b.json"));
}

}  // namespace
}  // namespace ks
