#include "widgets/view/view.h"

#include <fmt/format.h>

#include <QPushButton>
#include <QVBoxLayout>
#include <algorithm>

#include "engine/analysis/selection/offered_settings.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "widgets/plots/plot.h"
#include "widgets/view/appearance.h"
#include "widgets/view/notice_banner.h"

namespace ks {

View::View(Document& document, std::string name, QWidget* parent)
    : QWidget(parent),
      document_(document),
      name_(std::move(name)),
      banner_(new NoticeBanner(*this)),
      show_all_(new QPushButton("This is a part of the chart. Show all of it")),
      body_(new QWidget) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(banner_);
  layout->addWidget(show_all_);
  layout->addWidget(body_, 1);
  banner_->set_notices(run_notices(document));

  follow_settings();
  offer_whole_chart();
  connect(&document, &Document::replaced, this, &View::update_banner);
  connect(&document, &Document::appended, this, &View::update_banner);
  connect(&document, &Document::live_changed, this, &View::update_banner);
}

void View::follow_settings() {
  const auto take = [this](bool is_new_data) {
    if (attached_plot_ != nullptr) attached_plot_->set_appearance(settings());
    const ViewSettings analysed = with_appearance(settings(), {});
    if (std::exchange(announced_, analysed) != analysed || is_new_data) emit settings_changed();
  };
  announced_ = with_appearance(settings(), {});
  zoom_filter_ = document_.filter().text();
  connect(&document_, &Document::settings_changed, this, [this, take](const std::string& view) {
    if (view == name_) take(false);
  });
  connect(&document_, &Document::replaced, this, [this, take] {
    zoom_filter_ = document_.filter().text();
    take(true);
  });
  connect(&document_, &Document::filter_changed, this, [this] {
    if (std::exchange(zoom_filter_, document_.filter().text()) == document_.filter().text()) return;
    ViewSettings unzoomed = settings();
    unzoomed.zoom.clear();
    set_settings(std::move(unzoomed));
  });
}

// The export dialog narrows the chart in the window too, and is no place to look for the way back.
void View::offer_whole_chart() {
  show_all_->setObjectName("show_whole_chart");
  const auto offer = [this] { show_all_->setVisible(settings().top || !settings().panel.empty()); };
  offer();
  connect(this, &View::settings_changed, this, offer);
  connect(show_all_, &QPushButton::clicked, this, [this] {
    ViewSettings whole = settings();
    whole.top.reset();
    whole.panel.clear();
    set_settings(std::move(whole));
  });
}

void View::attach(Plot& plot) {
  attached_plot_ = &plot;
  plot.set_appearance(settings());
  connect(&plot.zoom(), &Zoom::moved, this, [this] {
    ViewSettings zoomed = settings();
    zoomed.zoom = attached_plot_->zoom().text();
    set_settings(std::move(zoomed));
  });
}

void View::set_settings(ViewSettings settings) {
  if (const ViewSettings earlier = this->settings();
      settings.zoom == earlier.zoom && !has_same_axes(settings, earlier))
    settings.zoom.clear();
  document_.set_settings(name_, std::move(settings));
}

ViewSettings View::usable_settings(const ViewSettings& settings) const {
  ViewSettings usable = with_appearance(relevant_settings(settings), settings);
  if (attached_plot_ == nullptr) usable.colors = "";
  if (attached_plot_ == nullptr && !shows_dispatches()) usable.zoom = "";
  return usable;
}

ViewSettings View::shown_settings() const {
  return offered_settings(usable_settings(settings()), [this](const ViewSettings& some) {
    check_appearance(some);
    check_settings(some);
  });
}

std::vector<ColorKey> View::colors() const {
  return attached_plot_ == nullptr ? std::vector<ColorKey>() : attached_plot_->colors();
}

void View::check_appearance(const ViewSettings& settings) const {
  const auto require = [this](const char* what, const std::string& name,
                              const std::vector<std::string>& names) {
    if (name.empty() || std::ranges::count(names, name) > 0) return;
    throw Error(ErrorKind::bad_input, fmt::format("the {} view has no {} '{}'; it has {}", name_, what,
                                                  printable(name), list_in_words(names)));
  };
  std::vector<std::string> panel_names;
  for (const PanelName& panel : panels()) panel_names.push_back(panel.name);
  require("panel", settings.panel, panel_names);
  parse_colors(settings.colors);
  for (const auto& [axis, range] : parse_zoom(settings.zoom))
    require("zoom axis", axis,
            attached_plot_ ? attached_plot_->zoom_axis_names() : std::vector<std::string>{"x"});
}

void View::configure(const ViewSettings& asked) {
  const ViewSettings usable = usable_settings(asked);
  // What needs no data is checked without it, as the view's own check may take as long as its analysis.
  check_appearance(usable);
  ViewSettings chosen = override_settings(with_appearance(settings(), {}), with_appearance(usable, {}),
                                          [this](const ViewSettings& settings) { check_settings(settings); });
  SettingTexts appearance = to_texts(usable);
  appearance.merge(to_texts(settings()));
  set_settings(with_appearance(std::move(chosen), view_settings_from(appearance)));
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
  const BannerLayout banner(with_warnings(export_notices(document_)), chart.width());
  return (chart + QSize(0, banner.height())) * font_scale(settings());
}

void View::paint_picture(QCPPainter& painter, QSize size) {
  // Below this, a heading runs into its chart. A low picture gets smaller type, and keeps every notice whole.
  constexpr int least_readable_height = 300;
  const int least_height = std::min(natural_chart_size().height(), least_readable_height);
  const std::vector<ViewNotice> notices = with_warnings(export_notices(document_));
  constexpr int least_width = 240;
  QSizeF room =
      QSizeF(size) / std::min(font_scale(settings()), std::max(size.width() / double{least_width}, 1.0));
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
  const std::string title = settings().title;
  return (title.empty() ? "" : "### " + escape_markdown(title) + "\n\n") +
         to_markdown_quotes(export_notices(document_)) + markdown_body();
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
