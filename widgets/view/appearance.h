// The settings that change how a chart looks and not what it computes: title, colours, font size and zoom.
#pragma once

#include "engine/model/view_settings.h"

namespace ks {

/// In points: the labels' 12 pixels, at 96 to the inch.
inline constexpr int usual_font_size = 9;

/// `settings`, with those four taken from `source`.
ViewSettings with_appearance(ViewSettings settings, const ViewSettings& source);
/// How much larger than on screen a picture draws everything.
double font_scale(const ViewSettings& settings);
bool has_same_axes(const ViewSettings& a, const ViewSettings& b);

}  // namespace ks
