// Paths to and from Qt's strings.
#pragma once

#include <QFile>
#include <QString>
#include <filesystem>

namespace ks {

inline QString path_text(const std::filesystem::path& path) {
  return QFile::decodeName(path.c_str());
}

inline std::filesystem::path to_path(const QString& text) {
  return QFile::encodeName(text).toStdString();
}

}  // namespace ks
