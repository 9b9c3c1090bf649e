// The timeline as a picture for a report: a title, a legend, and every lane.
#pragma once

#include <QSize>
#include <string>
#include <vector>

#include "engine/analysis/kernels/kernel_statistics.h"
#include "widgets/timeline/painting/scene.h"

class QPainter;

namespace ks {

class TimelineChart {
 public:
  /// Takes the scene's data, time and selection, and lays it out anew. The legend names `kernels`.
  TimelineChart(const Scene& scene, std::string subtitle, const std::vector<KernelStatistics>& kernels);

  /// An empty one leaves the title that names the devices.
  void set_title(const std::string& title) {
    if (!title.empty()) title_ = title;
  }
  QSize natural_size() const;
  void paint(QPainter& painter, QSize size) const;

 private:
  struct Key {
    QString name;
    std::size_t color = 0;
  };

  /// Returns the heading's height. Without a painter it only measures.
  int draw_heading(QPainter* painter, int width) const;

  const Scene& scene_;
  std::string title_;
  std::string subtitle_;
  std::vector<Key> legend_;
};

}  // namespace ks
