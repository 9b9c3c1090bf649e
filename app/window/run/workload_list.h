// The built-in workloads and the user's own source files, each with a tick box.
#pragma once

#include <QWidget>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/catalog/catalog.h"

class QListWidget;

namespace ks {

class WorkloadList : public QWidget {
  Q_OBJECT

 public:
  /// Starts with the algorithms of the offset-type study ticked.
  explicit WorkloadList(QWidget* parent = nullptr);

  std::vector<WorkloadSpec> chosen() const;
  /// Ticks these and no others, adding source files to the list. A bad one is reported through failed().
  void choose(const std::vector<std::string>& names_or_paths);
  /// Reads the user's source files again, whose axes may have been edited since.
  void refresh_sources();

 signals:
  void changed();
  void failed(const QString& message);

 private:
  void list_builtins();
  int row_for(const WorkloadSpec& workload);
  QWidget* make_buttons();

  QListWidget* list_;
  /// One for each row.
  std::vector<WorkloadSpec> workloads_;
};

/// What stands for the workload in a RunRequest.
std::string request_name_of(const WorkloadSpec& workload);

}  // namespace ks
