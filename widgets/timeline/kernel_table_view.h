// The table of per-kernel statistics, which shows short names and copies whole ones.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/kernels/kernel_statistics.h"
#include "widgets/tables/table_view.h"

namespace ks {

/// The first column is for colour keys, and the second for names.
class KernelTableView : public TableView {
 public:
  explicit KernelTableView(const std::vector<KernelStatistics>& kernels) : kernels_(kernels) {}

  /// Names get the room that the figures leave.
  void fit_names();

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void copy(std::string (*render)(const Table&)) const;

  const std::vector<KernelStatistics>& kernels_;
};

}  // namespace ks
