find_package(QCustomPlotQt6 REQUIRED)

ks_library(ks_widgets . ks_analysis Qt6::Widgets Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
set_target_properties(ks_widgets PROPERTIES AUTOMOC ON)
