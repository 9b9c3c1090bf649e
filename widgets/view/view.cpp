#include "widgets/view/view.h"

#include <qcustomplot.h>

#include <QVBoxLayout>
#include <algorithm>

#include "engine/analysis/selection/offered_settings.h"
#include "engine/base/escape.h"
#include "widgets/view/notice_banner.h"

namespace ks {

View::View(Document& document, std::string name, QWidget* parent)
    : QWidget(parent),
      document_(document),
      name_(std::move(name)),
      banner_(new NoticeBanner(*this)),
      body_(new QWidget) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(banner_);
  layout->addWidget(body_, 1);
  banner_->set_notices(run_notices(document));

  connect(&document, &Document::settings_changed, this, [this](const std::string& view) {
    if (view == name_) emit settings_changed();
  });
  connect(&document, &Document::replaced, this, &View::settings_changed);
  connect(&document, &Document::replaced, this, &View::update_banner);
  connect(&document, &Document::appended, this, &View::update_banner);
  connect(&document, &Document::live_changed, this, &View::update_banner);
}

void View::configure(const ViewSettings& asked) {
  set_settings(override_settings(settings(), relevant_settings(asked),
                                 [this](const ViewSettings& settings) { check_settings(settings); }));
}

std::vector<ViewNotice> View::with_warnings(std::vector<ViewNotice> notices) const {
  for (std::string& warning : warnings()) notices.push_back({std::move(warning)});
  std::ranges::stable_sort(notices, std::greater(), &ViewNotice::is_warning);
  return notices;
}

void View::update_banner() {
  banner_->set_notices(is_banner_hidden_ ? std::vector<ViewNotice>() : with_warnings(run_notices(document_)));
}

void View::set_banner_hidden(bool is_hidden) {
  is_banner_hidden_ = is_hidden;
  update_banner();
}

void View::resizeEvent(QResizeEvent* /*event*/) {
  banner_->fit();
}

QSize View::picture_size() const {
  const QSize chart = natural_chart_size();
  return chart + QSize(0, BannerLayout(with_warnings(export_notices(document_)), chart.width()).height());
}

void View::paint_picture(QCPPainter& painter, QSize size) {
  // Below this, a heading runs into its chart. A low picture gets smaller type, and keeps every notice whole.
  constexpr int least_readable_height = 300;
  const int least_height = std::min(natural_chart_size().height(), least_readable_height);
  const std::vector<ViewNotice> notices = with_warnings(export_notices(document_));
  QSizeF room = size;
  while (BannerLayout(notices, qRound(room.width())).height() + least_height > room.height()) room *= 1.05;

  const BannerLayout banner(notices, qRound(room.width()));
  const double scale = size.height() / room.height();
  painter.scale(scale, scale);
  painter.save();
  banner.paint(painter);
  painter.restore();
  painter.translate(0, banner.height());
  paint_chart(painter, room.toSize() - QSize(0, banner.height()));
}

std::string View::markdown() const {
  // The warnings are among the findings.
  return to_markdown_quotes(export_notices(document_)) + markdown_body();
}

std::string View::markdown_body() const {
  std::string text;
  for (const std::string& finding : findings()) text += "- " + escape_markdown(finding) + "\n";
  for (const Table& table : tables()) {
    if (!text.empty()) text += "\n";
    if (!table.title.empty()) text += "### " + escape_markdown(table.title) + "\n\n";
    text += to_markdown(table);
  }
  return text;
}

}  // namespace ks
