// The title and subtitle above a chart, wrapped to the chart's width.
#pragma once

#include <qcustomplot.h>

#include <string>

namespace ks {

class ChartHeading : public QCPLayoutElement {
 public:
  explicit ChartHeading(QCustomPlot* plot);

  void set_title(std::string title, std::string subtitle);
  void set_brief(bool is_brief);
  int height_at(int width) const;

  QSize minimumOuterSizeHint() const override;
  QSize maximumOuterSizeHint() const override;

 protected:
  void draw(QCPPainter* painter) override;

 private:
  struct Lines {
    int width = -1;
    QStringList title;
    QStringList subtitle;
  };

  const Lines& lines_at(int width) const;

  std::string title_;
  std::string subtitle_;
  bool is_brief_ = false;
  mutable Lines lines_;
};

}  // namespace ks
