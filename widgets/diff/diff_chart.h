// The diff chart: the findings in words, and as many panels as its size has room for.
#pragma once

#include <memory>
#include <vector>

#include "widgets/diff/diff_panel.h"
#include "widgets/plots/plot.h"

namespace ks {

class DiffChart : public Plot {
 public:
  explicit DiffChart(QWidget* parent = nullptr);

  void set_content(std::shared_ptr<const DiffContent> content);
  /// `rows` is sorted.
  void set_selected(std::vector<std::size_t> rows);
  QSize natural_size() const;

  std::vector<std::size_t> rows_at(QPointF position) const;
  std::string tooltip_at(QPointF position) const override;

 protected:
  void apply_theme() override;

 private:
  /// One wrapped line of a finding. Only a finding's first line has a marker.
  struct NoteLine {
    QString text;
    std::optional<Verdict> marker;
  };

  std::vector<NoteLine> note_lines(double width, std::size_t most_lines) const;
  QStringList method_lines(double width) const;
  void arrange_panels(QRectF area);
  void draw_all(QPainter& painter);
  const DiffPanel* panel_at(QPointF position) const;

  std::shared_ptr<const DiffContent> content_;
  std::vector<std::size_t> selected_;
  std::vector<std::unique_ptr<DiffPanel>> panels_;
};

}  // namespace ks
