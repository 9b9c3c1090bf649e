#include "widgets/view/notice_banner.h"

#include <QPainter>
#include <algorithm>
#include <utility>

#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr int banner_inset = 14;
constexpr int banner_padding = 3;
constexpr int banner_line_height = 17;
constexpr int most_lines_of_a_notice = 6;

QFont banner_font(bool is_warning) {
  return chart_font(is_warning ? FontRole::strong : FontRole::label);
}

}  // namespace

int BannerLayout::Band::height() const {
  return static_cast<int>(lines.size()) * banner_line_height + 2 * banner_padding;
}

BannerLayout::BannerLayout(const std::vector<ViewNotice>& notices, int width, int most_height)
    : width_(width) {
  const double text_width = std::max(width_ - 2 * banner_inset, 40);
  for (int most_lines = most_lines_of_a_notice; most_lines > 0; --most_lines) {
    bands_.clear();
    for (const auto& [text, is_warning] : notices)
      bands_.push_back({wrap_text(text, banner_font(is_warning), text_width, most_lines), is_warning});
    if (height() <= most_height) break;
  }
}

int BannerLayout::height() const {
  int sum = 0;
  for (const Band& band : bands_) sum += band.height();
  return sum;
}

void BannerLayout::paint(QPainter& painter) const {
  int top = 0;
  for (const Band& band : bands_) {
    const QColor color = band.is_warning ? theme().caution : theme().accent;
    painter.fillRect(0, top, width_, band.height(),
                     blend(theme().background, color, band.is_warning ? 0.18 : 0.1));
    painter.fillRect(0, top, 4, band.height(), color);
    painter.setFont(banner_font(band.is_warning));
    painter.setPen(theme().text);
    for (int i = 0; i < band.lines.size(); ++i)
      draw_text(painter, QPointF(banner_inset, top + banner_padding + (i + 0.5) * banner_line_height),
                band.lines[i]);
    top += band.height();
  }
}

NoticeBanner::NoticeBanner(QWidget& view) : QWidget(&view) {
  setObjectName("view_notices");
  setAccessibleName("Notices");
  hide();
  connect(&theme_events(), &ThemeEvents::changed, this, qOverload<>(&QWidget::update));
}

void NoticeBanner::set_notices(std::vector<ViewNotice> notices) {
  if (notices == notices_) return;
  notices_ = std::move(notices);
  std::vector<std::string> texts;
  texts.reserve(notices_.size());
  for (const ViewNotice& notice : notices_) texts.push_back(notice.text);
  setAccessibleDescription(to_qt(join(texts, "\n")));
  setToolTip(plain_tooltip(join(texts, "\n")));
  fit();
  setVisible(!notices_.empty());
  update();
}

void NoticeBanner::fit() {
  setFixedHeight(arranged().height());
}

void NoticeBanner::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  arranged().paint(painter);
}

}  // namespace ks
