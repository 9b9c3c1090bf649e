// What each build was made from, beside the patch of the edited file that is selected.
#pragma once

#include <QSplitter>
#include <string>
#include <vector>

#include "engine/model/build.h"

class QPlainTextEdit;

namespace ks {

class TableView;

class BuildsPanel : public QSplitter {
 public:
  explicit BuildsPanel(QWidget* parent = nullptr);

  void show_builds(const std::vector<Build>& builds);

 private:
  void show_patch(std::size_t row);

  TableView* table_;
  QPlainTextEdit* patch_;
  std::vector<Build> builds_;
  /// For each row of the table.
  std::vector<std::string> patches_;
};

}  // namespace ks
