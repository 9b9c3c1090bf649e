set(KS_QCUSTOMPLOT_SOURCE "" CACHE PATH "A folder with qcustomplot.cpp, where there is no such package")
if(KS_QCUSTOMPLOT_SOURCE)
  add_library(qcustomplot STATIC ${KS_QCUSTOMPLOT_SOURCE}/qcustomplot.cpp ${KS_QCUSTOMPLOT_SOURCE}/qcustomplot.h)
  set_target_properties(qcustomplot PROPERTIES AUTOMOC ON UNITY_BUILD OFF CXX_STANDARD 17)
  target_compile_options(qcustomplot PRIVATE -w)
  target_include_directories(qcustomplot SYSTEM PUBLIC ${KS_QCUSTOMPLOT_SOURCE})
  target_link_libraries(qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
  add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS qcustomplot)
else()
  find_package(QCustomPlotQt6 REQUIRED)
endif()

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
