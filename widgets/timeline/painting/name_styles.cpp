#include "widgets/timeline/painting/name_styles.h"

#include <QFontMetricsF>
#include <algorithm>

#include "engine/analysis/kernels/kernel_name.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/escape.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"

namespace ks {

NameStyles::Colors NameStyles::colors(double fading) {
  const Theme& look = theme();
  Colors colors{};
  for (std::size_t i = 0; i < color_count; ++i) {
    const QColor color = blend(look.series_color(i), look.background, i < Theme::palette_size ? 0 : 0.4);
    colors[i] = blend(color, look.background, fading).rgb();
  }
  return colors;
}

std::size_t NameStyles::template_of(const DispatchTable& table, NameId name) {
  // In order of id, so that a colour does not depend on what was drawn first.
  while (template_of_name_.size() <= index_of(name)) {
    template_of_name_.push_back(
        templates_.intern(kernel_template_name(table.names.values()[template_of_name_.size()])));
  }
  return template_of_name_[index_of(name)];
}

const QStaticText& NameStyles::label(const DispatchTable& table, NameId name, Activity activity, int width) {
  // Shaping text costs far more than drawing it, so a zoom should meet few different widths.
  static constexpr std::array widths{
      narrowest_label, 48, 62, 80, 102, 124, 150, 180, 220, 265, 330, 420, 540, 700, 900};
  constexpr std::size_t most_labels = 20'000;
  const auto step = static_cast<std::uint64_t>(std::upper_bound(widths.begin() + 1, widths.end(), width) -
                                               widths.begin() - 1);
  if (labels_.size() > most_labels) labels_.clear();
  const auto [entry, is_new] = labels_.try_emplace(index_of(name) << 16U | step << 8U | index_of(activity));
  if (is_new) {
    entry->second.setTextFormat(Qt::PlainText);
    entry->second.setText(fitted_text(table.names[name], activity, widths.at(step)));
    entry->second.prepare({}, chart_font(FontRole::small));
  }
  return entry->second;
}

QString NameStyles::fitted_text(const std::string& name, Activity activity, int width) const {
  const QFontMetricsF metrics(chart_font(FontRole::small));
  const auto most_characters = static_cast<std::size_t>(width / 4);
  QString text;
  if (activity != Activity::kernel || by_template_) {
    text = to_qt(
        printable(elide(activity == Activity::kernel ? kernel_template_name(name) : name, most_characters)));
  } else {
    // Dropping whole template arguments reads better than cutting through one.
    for (const double character_width : {5.4, 6.6}) {
      text = to_qt(printable(short_kernel_name(name, static_cast<std::size_t>(width / character_width))));
      if (metrics.horizontalAdvance(text) <= width) return text;
    }
  }
  return metrics.elidedText(text, Qt::ElideRight, width);
}

}  // namespace ks
