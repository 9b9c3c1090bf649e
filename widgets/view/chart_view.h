// A view laid out as a row of choices, a chart and its tables, tied to the shared filter and selection.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "engine/analysis/tables/linked_table.h"
#include "widgets/view/view.h"

class QSplitter;
class QStackedLayout;
class QTabWidget;

namespace ks {

class BackgroundJob;
class ChoiceBar;
class ChoiceBox;
class EmptyState;
class MarkPlot;
class TableView;

class ChartView : public View {
  Q_OBJECT

 public:
  /// All that an analysis gives besides the chart.
  struct Summary {
    std::string missing_data;
    std::vector<LinkedTable> tables;
    std::vector<std::string> findings;
    /// Empty for none.
    std::string warning;
  };

  void settle() override;
  std::string missing_data() const override { return missing_data_; }
  std::vector<std::string> warnings() const override;
  std::vector<Table> tables() const override;
  std::vector<std::string> findings() const override { return findings_; }
  int least_height() const override;

 protected:
  /// `measuring_remedy` is the run that gives the view something to show.
  ChartView(Document& document, std::string name, const QString& title,
            Remedy measuring_remedy = Remedy::run_sweep);

  /// Call once, from the constructor. Takes `plot`, and asks `job` to run whenever the document changes.
  void set_up(MarkPlot* plot, BackgroundJob& job);
  /// `choose` writes the user's choice into the settings.
  ChoiceBox* add_choice(const QString& label, const char* object_name,
                        std::function<void(ViewSettings&, const std::string&)> choose);
  /// Beside the choices, for a chart that has something to show and could show more. It counts as a choice
  /// while enabled.
  QWidget* add_remedy(const QString& label, Remedy remedy);
  void show_summary(Summary summary);

  QSize natural_chart_size() const override;
  void paint_chart(QCPPainter& painter, QSize size) override;
  /// An invalid colour keeps the default.
  virtual QColor cell_color(const Table& table, std::size_t row, std::size_t column) const;
  void showEvent(QShowEvent* event) override;

 private:
  void follow_document();
  void show_empty_state();
  void show_tables(std::vector<LinkedTable> tables);
  void add_table();
  void toggle_tables(int clicked_tab);
  TableView& table_view(std::size_t index) const;
  void show_selection();
  void select_origins(const std::vector<Origin>& origins, bool is_adding);

  MarkPlot* plot_ = nullptr;
  BackgroundJob* job_ = nullptr;
  Remedy measuring_remedy_;
  ChoiceBar* choices_;
  QStackedLayout* pages_;
  EmptyState* empty_;
  QSplitter* splitter_;
  QTabWidget* tabs_;
  /// The table in which the user is selecting, whose rows must not be set from outside meanwhile.
  TableView* selecting_table_ = nullptr;
  std::string missing_data_;
  std::vector<std::string> findings_;
  std::string warning_;
  /// For each table, for each of its rows. The tables themselves are in their views.
  std::vector<std::vector<std::vector<Origin>>> origins_;
  /// What is shown belongs to data that was replaced.
  bool is_stale_ = true;
};

}  // namespace ks
