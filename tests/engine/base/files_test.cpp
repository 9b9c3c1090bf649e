#include "engine/base/files.h"

#include <gmock/gmock.h>

#include "tests/support/failures.h"

namespace ks::test {
namespace {

TEST(ReadFile, GivesEveryByteOfALongFileAndOfAnEmptyOne) {
  const TemporaryFolder folder;
  for (const std::string& content : {std::string(200'000, '\0') + "end", std::string()}) {
    write_file(folder / "a", content);
    EXPECT_TRUE(read_file(folder / "a") == content);
  }
}

TEST(ReadFile, AFailedReadIsAnErrorAndNotAnEmptyFile) {
  const TemporaryFolder folder;
  EXPECT_THAT(message_thrown_by([&] { read_file(folder.path()); }), testing::HasSubstr("Is a directory"));
  EXPECT_THAT(message_thrown_by([&] { read_file(folder / "gone"); }),
              testing::HasSubstr("gone: No such file"));
}

}  // namespace
}  // namespace ks::test
