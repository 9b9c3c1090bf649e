// What the window shows before anything is open: the ways to get data, and recent files.
#pragma once

#include <QWidget>
#include <filesystem>

#include "app/window/actions.h"
#include "app/window/files/recent_files.h"

class QVBoxLayout;

namespace ks {

class WelcomePage : public QWidget {
  Q_OBJECT

 public:
  WelcomePage(const Actions& actions, RecentFiles& recent, QWidget* parent = nullptr);

 signals:
  void recent_chosen(const std::filesystem::path& file);

 private:
  void list_recent_files();

  QVBoxLayout* recent_;
};

}  // namespace ks
