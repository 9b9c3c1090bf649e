find_package(QCustomPlotQt6 REQUIRED)

ks_library(ks_widgets . ks_analysis Qt6::Widgets Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
set_target_properties(ks_widgets PROPERTIES AUTOMOC ON)

# Built in, so that charts look the same everywhere and are readable on a server with no fonts.
find_path(KS_FONT_FOLDER DejaVuSans-Bold.ttf REQUIRED
          DOC "The folder of DejaVuSans.ttf and DejaVuSans-Bold.ttf (Debian: fonts-dejavu-core)"
          PATHS /usr/share/fonts /usr/local/share/fonts $ENV{CONDA_PREFIX}/fonts
          PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu truetype TTF)
qt_add_resources(ks_widgets fonts PREFIX /fonts BASE ${KS_FONT_FOLDER}
                 FILES ${KS_FONT_FOLDER}/DejaVuSans.ttf ${KS_FONT_FOLDER}/DejaVuSans-Bold.ttf)
qt_add_resources(ks_widgets report PREFIX /report BASE report/html
                 FILES report/html/report.css report/html/report.js)
