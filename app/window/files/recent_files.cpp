#include "app/window/files/recent_files.h"

#include <QDir>
#include <QSettings>

#include "app/window/common/path_text.h"

namespace ks {
namespace {

constexpr const char* recent_files_key = "files/recent";
constexpr qsizetype recent_files_kept = 10;

}  // namespace

std::vector<std::filesystem::path> RecentFiles::list() {
  std::vector<std::filesystem::path> files;
  for (const QString& file : QSettings().value(recent_files_key).toStringList())
    files.push_back(to_path(file));
  return files;
}

void RecentFiles::add(const std::filesystem::path& file) {
  QSettings settings;
  QStringList files = settings.value(recent_files_key).toStringList();
  files.prepend(QDir::cleanPath(QDir().absoluteFilePath(path_text(file))));
  files.removeDuplicates();
  settings.setValue(recent_files_key, files.mid(0, recent_files_kept));
  emit changed();
}

void RecentFiles::clear() {
  QSettings().remove(recent_files_key);
  emit changed();
}

}  // namespace ks
