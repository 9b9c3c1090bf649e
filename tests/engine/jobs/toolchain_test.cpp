#include "engine/compile/toolchain.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace ks {

TEST(Toolchain, AnEmptyRocmPathMeansTheUsualPlace) {
  ::setenv("ROCM_PATH", "/opt/rocm-6.2.0", 1);
  EXPECT_EQ(rocm_folder(), "/opt/rocm-6.2.0");
  ::setenv("ROCM_PATH", "", 1);
  EXPECT_EQ(rocm_folder(), "/opt/rocm");
}

}  // namespace ks
