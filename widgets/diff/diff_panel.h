// One part of the diff chart, laid out for a rectangle.
#pragma once

#include <QPainter>
#include <QRectF>
#include <string>
#include <vector>

#include "widgets/diff/diff_content.h"

namespace ks {

class DiffPanel {
 public:
  /// The caption takes this much from the top of a panel.
  static constexpr double caption_height = 40;

  /// The content must outlive the panel.
  DiffPanel(const DiffContent& content, const QRectF& area) : content_(content), area_(area) {}
  DiffPanel(const DiffPanel&) = delete;
  DiffPanel& operator=(const DiffPanel&) = delete;
  virtual ~DiffPanel() = default;

  /// `selected` is sorted.
  virtual void paint(QPainter& painter, const std::vector<std::size_t>& selected) const = 0;
  virtual std::vector<std::size_t> rows_at(QPointF position) const = 0;
  virtual std::string tooltip_at(QPointF position) const;

  const QRectF& area() const { return area_; }

 protected:
  const DiffContent& content() const { return content_; }
  const ComparedRow& row(std::size_t index) const { return content_.comparison.rows[index]; }
  void paint_caption(QPainter& painter, std::string_view caption, std::string_view detail) const;

 private:
  const DiffContent& content_;
  QRectF area_;
};

}  // namespace ks
