// The files and folders that were last opened or saved, kept in the settings.
#pragma once

#include <QObject>
#include <filesystem>
#include <vector>

namespace ks {

class RecentFiles : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;

  /// Newest first.
  static std::vector<std::filesystem::path> list();
  void add(const std::filesystem::path& file);
  void clear();

 signals:
  void changed();
};

}  // namespace ks
