// The band of notices above a view, laid out and painted alike in the window and in a picture.
#pragma once

#include <QStringList>
#include <QWidget>
#include <vector>

#include "widgets/document/view_notices.h"

namespace ks {

class BannerLayout {
 public:
  /// Shortens notices to fit `most_height`, but each keeps a line.
  BannerLayout(const std::vector<ViewNotice>& notices, int width, int most_height = QWIDGETSIZE_MAX);

  int height() const;
  /// From (0, 0), in the current theme.
  void paint(QPainter& painter) const;

 private:
  struct Band {
    QStringList lines;
    bool is_warning;

    int height() const;
  };

  int width_;
  std::vector<Band> bands_;
};

/// Takes a third of its view at most, and hides while it has nothing to say. A hover shows the whole text.
class NoticeBanner : public QWidget {
 public:
  explicit NoticeBanner(QWidget& view);

  void set_notices(std::vector<ViewNotice> notices);
  /// Call when the view's size changes.
  void fit();

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  BannerLayout arranged() const { return {notices_, parentWidget()->width(), parentWidget()->height() / 3}; }

  std::vector<ViewNotice> notices_;
};

}  // namespace ks
