// Starts Qt.
#pragma once

#include <QApplication>
#include <memory>

namespace ks {

/// Qt keeps both arguments, so they must outlive the result.
std::unique_ptr<QApplication> start_application(int& argc, char** argv);

}  // namespace ks
