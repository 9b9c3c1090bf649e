#include "widgets/timeline/painting/scene.h"

namespace ks {

Scene Scene::of_host() const {
  static const Highlight none;
  return {.data = host->rows,
          .index = host->index,
          .layout = layout,
          .styles = *host_styles,
          .highlight = none,
          .view = view,
          .plot = plot,
          .scroll = scroll,
          .has_controls = has_controls,
          .is_of_host = true};
}

QRect Scene::track_rect(const Band& band, std::size_t depth) const {
  const int top = band.track_top(depth);
  const int height = band.track_top(depth + 1) - top;
  const int spacing = height < 6 ? 0 : (height < 16 ? 1 : 2);
  const int above = depth == 0 ? spacing + spacing / 2 : spacing / 2;
  const int below = depth + 1 == band.track_count ? spacing : (spacing + 1) / 2;
  return {plot.x(), band_rect(band).y() + top + above, plot.width(), std::max(height - above - below, 1)};
}

QRect Scene::dispatch_rect(std::size_t row) const {
  const auto place = index.find(table(), row);
  const Band* band = place ? layout.find(place->lane, is_of_host) : nullptr;
  if (!place || band == nullptr) return {};
  const QRect track = track_rect(*band, place->depth);
  const int left = x_at(table()[row].begin);
  return {left, track.y(), std::max(x_at(table()[row].end) - left, 2), track.height()};
}

}  // namespace ks
