// The title and subtitle above a chart, wrapped to the chart's width.
#pragma once

#include <qcustomplot.h>

#include <string>

namespace ks {

class ChartHeading : public QCPLayoutElement {
 public:
  explicit ChartHeading(QCustomPlot* plot);

  void set_title(std::string title, std::string subtitle);
  void set_brief(bool is_brief) { is_brief_ = is_brief; }
  int height_at(int width) const { return height_at(width, is_brief_); }
  int height_at(int width, bool is_brief) const;

  QSize minimumOuterSizeHint() const override;
  QSize maximumOuterSizeHint() const override;

 protected:
  void draw(QCPPainter* painter) override;

 private:
  struct Lines {
    int width = -1;
    bool is_brief = false;
    QStringList title;
    QStringList subtitle;
  };

  const Lines& lines_at(int width, bool is_brief) const;

  std::string title_;
  std::string subtitle_;
  bool is_brief_ = false;
  mutable Lines lines_;
};

}  // namespace ks
