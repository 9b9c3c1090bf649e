#include "app/commands/frame/offscreen.h"

#include <QApplication>
#include <array>
#include <string>

#include "app/commands/frame/terminal.h"
#include "engine/base/locations.h"
#include "widgets/theme/application.h"

namespace ks {
namespace {

/// Qt's warnings here are about the missing desktop, which a command does not need.
void print_only_qt_errors(QtMsgType type, const QMessageLogContext&, const QString& message) {
  if (type == QtCriticalMsg || type == QtFatalMsg) print_message(message.toStdString());
}

}  // namespace

OffscreenApplication::OffscreenApplication() {
  // Qt looks beside it for the qt.conf of the portable download.
  static std::string program = program_folder() / "kernelscope";
  static std::array<char*, 2> arguments{program.data(), nullptr};
  qputenv("QT_QPA_PLATFORM", "offscreen");
  // A desktop's theme may want a display, and its scaling would change the size of an export.
  for (const char* variable : {"QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE", "QT_SCALE_FACTOR",
                               "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"}) {
    qunsetenv(variable);
  }
  QApplication::setDesktopSettingsAware(false);
  qInstallMessageHandler(print_only_qt_errors);
  application_ = start_application(argument_count_, arguments.data());
}

OffscreenApplication::~OffscreenApplication() = default;

}  // namespace ks
