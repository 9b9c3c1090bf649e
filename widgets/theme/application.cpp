#include "widgets/theme/application.h"

#include <QFontDatabase>

#include "engine/base/locations.h"

namespace ks {

std::unique_ptr<QApplication> start_application(int& argc, char** argv) {
  // The portable download's fontconfig would look for its settings where it was built.
  constexpr const char* variable = "FONTCONFIG_FILE";
  const auto settings = data_folder() / "fonts.conf";
  const bool brings_settings = exists(settings) && !qEnvironmentVariableIsSet(variable);
  if (brings_settings) qputenv(variable, settings.c_str());
  auto application = std::make_unique<QApplication>(argc, argv);
  if (brings_settings) {
    // This reads them, and a recorded program must not inherit them.
    QFontDatabase::families();
    qunsetenv(variable);
  }
  return application;
}

}  // namespace ks
