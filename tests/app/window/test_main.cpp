#include <gtest/gtest.h>

#include <QApplication>

#include "engine/base/files.h"
#include "tests/support/paths.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const ks::TemporaryFolder folder;
  ks::write_file(folder / "screens.json", R"({"screens": [
    {"name": "plain", "x": 0, "y": 0, "width": 1920, "height": 1200, "logicalDpi": 96},
    {"name": "sharp", "x": 1920, "y": 0, "width": 3840, "height": 2400, "logicalDpi": 192}]})");
  qputenv("QT_QPA_PLATFORM", ("offscreen:configfile=" + (folder / "screens.json").string()).c_str());
  qunsetenv("QT_QPA_PLATFORMTHEME");
  // Shared with the other tests, so that each workload is compiled once.
  qputenv("KERNELSCOPE_CACHE", ks::test::shared_cache_path().c_str());
  const QApplication application(argc, argv);
  return RUN_ALL_TESTS();
}
