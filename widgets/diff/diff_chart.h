// The diff chart: the findings in words, and as many panels as its size has room for.
#pragma once

#include <memory>
#include <vector>

#include "widgets/diff/diff_layout.h"
#include "widgets/diff/diff_panel.h"
#include "widgets/plots/mark_plot.h"

namespace ks {

/// A row's origin is its Cmp side.
class DiffChart : public MarkPlot {
 public:
  explicit DiffChart(QWidget* parent = nullptr);

  void set_content(std::shared_ptr<const DiffContent> content);
  const DiffContent& content() const { return *content_; }
  QColor color_of(Verdict verdict) const;
  /// Never in an export.
  bool is_selected(std::size_t row) const;

  QSize natural_size() const override;
  Origin origin_of(const PlotMark& mark) const override;
  std::string tooltip_at(QPointF position) const override;
  std::vector<std::string> zoom_axis_names() const override;

 protected:
  std::vector<ColorKey> usual_colors() const override;
  void apply_theme() override;
  void populate() override;
  void updateLayout() override;
  std::vector<Origin> origins_at(QPointF position) const override;

 private:
  void update_legend();
  void draw_words(QCPPainter& painter) const;
  const DiffPanel* panel_at(QPointF position) const;

  std::shared_ptr<const DiffContent> content_;
  std::vector<ColorKey> colors_;
  DiffLayout layout_;
  /// One for each of the layout's, once populated.
  std::vector<std::unique_ptr<DiffPanel>> panels_;
};

}  // namespace ks
