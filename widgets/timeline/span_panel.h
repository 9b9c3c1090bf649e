// Under the timeline: the selected dispatch, and per-kernel statistics of the selected span or of everything.
#pragma once

#include <QWidget>
#include <string>
#include <vector>

#include "engine/analysis/timeline/span_report.h"
#include "widgets/document/background_job.h"
#include "widgets/tables/table_view.h"
#include "widgets/timeline/timeline_canvas.h"

class QLabel;

namespace ks {

class KernelTableView;

class SpanPanel : public QWidget {
  Q_OBJECT

 public:
  /// Work is done while `view` is visible.
  SpanPanel(TimelineSource& source, TimelineCanvas& canvas, QWidget& view);

  void set_grouping(KernelGrouping grouping);
  KernelGrouping grouping() const { return grouping_; }
  void settle() { job_.settle(); }

  const std::vector<KernelStatistics>& kernels() const { return kernels_; }
  std::string headline() const;
  std::vector<Table> tables() const;
  std::vector<std::string> findings() const;

 private:
  TimeSpan span() const;
  std::vector<DeviceUse> devices() const;
  void request_after_index();
  void show_kernels(std::vector<KernelStatistics> kernels);
  TableView::CellStyle cell_style(std::size_t row, std::size_t column) const;
  void explain_span();
  void show_selected_dispatch();
  void go_to_longest(const std::vector<std::size_t>& rows);

  TimelineSource& source_;
  TimelineCanvas& canvas_;
  QLabel* headline_;
  QLabel* dispatch_;
  KernelTableView* table_;
  std::vector<KernelStatistics> kernels_;
  KernelGrouping grouping_ = KernelGrouping::kernel;
  /// Why the device was idle, where the selected span is a gap.
  std::string gap_cause_;
  bool waits_for_index_ = false;
  BackgroundJob job_;
};

}  // namespace ks
