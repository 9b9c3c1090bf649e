// Ref against Cmp: the chart, the table of rows, and what lies behind the selected row.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "widgets/document/background_job.h"
#include "widgets/view/view.h"

class QStackedLayout;

namespace ks {

struct DiffContent;
class DiffChart;
class DiffControls;
class EmptyState;
class RowInspector;
class TableView;

class DiffView : public View {
  Q_OBJECT

 public:
  explicit DiffView(Document& document, QWidget* parent = nullptr);

  ViewSettings relevant_settings(const ViewSettings& settings) const override;
  std::vector<PanelName> panels() const override;
  int least_height() const override;
  void settle() override;
  std::string missing_data() const override;
  std::vector<std::string> warnings() const override;
  std::vector<Table> tables() const override;
  std::vector<std::string> findings() const override;

 protected:
  void check_settings(const ViewSettings& settings) const override;
  QSize natural_chart_size() const override;
  void paint_chart(QCPPainter& painter, QSize size) override;
  std::string markdown_body() const override;

 private:
  struct Update;

  void lay_out();
  void connect_parts();
  void connect_settings();
  std::function<Update(const std::stop_token&)> prepare_update() const;
  void show_update(Update update);
  void show_selection();
  void offer_refinement();
  /// Sorted.
  std::vector<std::size_t> selected_rows() const;

  std::shared_ptr<const DiffContent> content_;
  /// For each line of the table, its position among the comparison's rows.
  std::vector<std::size_t> table_rows_;

  QStackedLayout* pages_;
  EmptyState* empty_;
  DiffControls* controls_;
  DiffChart* chart_;
  TableView* table_;
  RowInspector* inspector_;
  BackgroundJob job_;
};

}  // namespace ks
