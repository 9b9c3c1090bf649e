// The title, subtitle and legend above a chart, each wrapped to the chart's width.
#pragma once

#include <qcustomplot.h>

#include <optional>
#include <string>
#include <vector>

#include "widgets/plots/legend_entry.h"

namespace ks {

class ChartHeading : public QCPLayoutElement {
 public:
  explicit ChartHeading(QCustomPlot* plot);

  void set_title(std::string title, std::string subtitle);
  void set_legend(std::vector<LegendEntry> entries);
  void set_brief(bool is_brief);
  int height_at(int width) const;

  QSize minimumOuterSizeHint() const override;
  QSize maximumOuterSizeHint() const override;

 protected:
  void draw(QCPPainter* painter) override;

 private:
  /// A piece of text, placed from the heading's top left corner.
  struct Run {
    QString text;
    QPointF baseline;
  };
  struct Arrangement {
    int width = -1;
    double height = 0;
    std::vector<Run> title;
    std::vector<Run> subtitle;
    std::vector<Run> legend;  ///< One for each entry that has room.
    std::optional<Run> overflow;
  };

  const Arrangement& arranged(int width) const;
  void arrange_legend(double text_width) const;

  std::string title_;
  std::string subtitle_;
  std::vector<LegendEntry> entries_;
  bool is_brief_ = false;
  mutable Arrangement arrangement_;
};

}  // namespace ks
