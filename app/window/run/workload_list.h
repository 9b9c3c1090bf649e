// The built-in workloads and the user's own source files, each with a tick box.
#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "app/window/common/slow_task.h"
#include "engine/model/workload.h"
#include "engine/plan/run_request.h"

class QListWidget;

namespace ks {

class WorkloadList : public QWidget {
  Q_OBJECT

 public:
  /// Starts with the algorithms of the offset-type study ticked.
  /// `read_options` gives a request with the device and the options that a runner needs to describe a file.
  explicit WorkloadList(std::function<RunRequest()> read_options, QWidget* parent = nullptr);

  /// The ticked names and paths, for a RunRequest.
  std::vector<std::string> chosen() const;
  /// Their benchmarks, less those that a runner is still describing.
  std::vector<WorkloadSpec> chosen_benchmarks() const;
  bool is_describing() const { return describing_.is_busy(); }
  /// Ticks these and no others, adding source files to the list. A bad one is reported through failed().
  void choose(const std::vector<std::string>& names_or_paths);
  /// Reads the user's source files again, whose axes may have been edited since.
  void refresh_sources();

 signals:
  void changed();
  void failed(const QString& message);

 private:
  struct Entry {
    /// A built-in name, or the path of a file or a folder.
    std::string name;
    std::vector<WorkloadSpec> benchmarks;
  };

  void list_builtins();
  int row_for(const std::string& name_or_path);
  void show_benchmarks(int row, std::vector<WorkloadSpec> benchmarks);
  /// Has a runner describe the next ticked row that lacks its benchmarks.
  void describe_next(int first_row = 0);
  QWidget* make_buttons();

  std::function<RunRequest()> read_options_;
  QListWidget* list_;
  /// One for each row.
  std::vector<Entry> entries_;
  SlowTask describing_;
};

}  // namespace ks
