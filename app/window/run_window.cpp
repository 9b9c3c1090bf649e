#include "app/window/run_window.h"

#include <QApplication>
#include <QIcon>
#include <clocale>
#include <utility>

#include "app/window/main_window.h"
#include "app/window/theme_choice.h"
#include "widgets/theme/application.h"

namespace ks {

void prepare_application() {
  // Qt adopts the user's locale, whose decimal comma would reach the C library's number parsing.
  std::setlocale(LC_NUMERIC, "C");
  QApplication::setOrganizationName("kernelscope");
  QApplication::setApplicationName("kernelscope");
  QApplication::setApplicationVersion(KS_VERSION);
  QApplication::setDesktopFileName("kernelscope");
  QApplication::setWindowIcon(QIcon(":/icons/kernelscope.svg"));
  apply_saved_theme();
}

int run_window(int argc, char** argv, std::vector<std::filesystem::path> files, LoadOptions options) {
  const auto application = start_application(argc, argv);
  prepare_application();
  MainWindow window;
  window.show();
  if (!files.empty()) window.open({.files = std::move(files), .options = std::move(options)});
  return QApplication::exec();
}

}  // namespace ks
