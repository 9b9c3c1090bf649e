#include <gtest/gtest.h>

#include <QApplication>

#include "tests/support/paths.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qunsetenv("QT_QPA_PLATFORMTHEME");
  // Shared with the other tests, so that each workload is compiled once.
  qputenv("KERNELSCOPE_CACHE", ks::test::shared_cache_path().c_str());
  const QApplication application(argc, argv);
  return RUN_ALL_TESTS();
}
