#include "widgets/view/appearance.h"

#include <tuple>

namespace ks {

ViewSettings with_appearance(ViewSettings settings, const ViewSettings& source) {
  settings.title = source.title;
  settings.colors = source.colors;
  settings.font_size = source.font_size;
  settings.zoom = source.zoom;
  return settings;
}

double font_scale(const ViewSettings& settings) {
  return settings.font_size.value_or(usual_font_size) / double{usual_font_size};
}

bool has_same_axes(const ViewSettings& a, const ViewSettings& b) {
  const auto axes = [](const ViewSettings& s) {
    return std::tie(s.axis, s.baseline, s.split, s.metric, s.benchmark, s.is_log);
  };
  return axes(a) == axes(b);
}

}  // namespace ks
