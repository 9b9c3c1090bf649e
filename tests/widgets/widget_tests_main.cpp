#include <gtest/gtest.h>

#include <QApplication>
#include <iostream>

#include "widgets/theme/theme.h"

namespace {

/// The offscreen platform complains of each window, which would bury a failure.
void print_unless_offscreen_noise(QtMsgType /*type*/, const QMessageLogContext& /*context*/,
                                  const QString& message) {
  if (!message.startsWith("This plugin does not support")) std::cerr << message.toStdString() << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  qInstallMessageHandler(print_unless_offscreen_noise);
  qputenv("QT_QPA_PLATFORM", "offscreen");
  const QApplication application(argc, argv);
  ks::set_theme(ks::ThemeKind::light);
  return RUN_ALL_TESTS();
}
