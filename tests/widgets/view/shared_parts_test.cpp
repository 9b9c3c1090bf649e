#include <gmock/gmock.h>

#include <QFontMetricsF>
#include <QTextDocument>
#include <cmath>

#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/plots/axis_ticks.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks::test {
namespace {

std::string tick_labels(const std::vector<Tick>& ticks) {
  std::vector<std::string> labels;
  labels.reserve(ticks.size());
  for (const Tick& tick : ticks) labels.push_back(tick.label);
  return join(labels, " ");
}

/// As WCAG defines it.
double contrast_between(const QColor& a, const QColor& b) {
  const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
  const auto light = [&](const QColor& c) {
    return 0.2126 * linear(c.redF()) + 0.7152 * linear(c.greenF()) + 0.0722 * linear(c.blueF()) + 0.05;
  };
  return std::max(light(a), light(b)) / std::min(light(a), light(b));
}

TEST(Theme, TextIsReadableInBothThemes) {
  for (const ThemeKind kind : {ThemeKind::light, ThemeKind::dark}) {
    const ScopedTheme scoped(kind);
    for (const QColor& color :
         {theme().text, theme().muted_text, theme().good, theme().bad, theme().caution}) {
      EXPECT_GE(contrast_between(color, theme().band), 4.5) << color.name().toStdString();
    }
  }
}

TEST(AxisTicks, AreRoundAtEveryScale) {
  EXPECT_EQ(tick_labels(linear_ticks(0, 3500, 5)), "0 1,000 2,000 3,000");
  EXPECT_EQ(tick_labels(log_ticks(std::log10(0.94), std::log10(1.12), 6)), "0.95 1.00 1.05 1.10");
  EXPECT_EQ(tick_labels(log_ticks(std::log10(0.87), std::log10(1.95), 11)),
            "0.9 1.0 1.1 1.2 1.3 1.4 1.6 1.8");
  EXPECT_EQ(tick_labels(log_ticks(-1.1, 1.1, 8)), "0.1 0.2 0.5 1 2 5 10");
  EXPECT_EQ(tick_labels(power_of_two_ticks(4.7, 8.5, 5)), "2¹⁶ 2²⁰ 2²⁴ 2²⁸");
  EXPECT_EQ(tick_labels(linear_ticks(1, 1, 5)), "");
}

TEST(WrapText, BreaksANameOnlyIfNoLineCanHoldIt) {
  const auto wrapped = [](std::string_view text, const QString& widest_line) {
    const double width = QFontMetricsF(chart_font()).horizontalAdvance(widest_line) + 2;
    return wrap_text(text, chart_font(), width, 9).join('|').toStdString();
  };
  EXPECT_EQ(wrapped("slower for select_if", "slower for select_"), "slower for|select_if");
  EXPECT_EQ(wrapped("built with --use-x", "built with --use-"), "built with|--use-x");
  EXPECT_EQ(wrapped("run_length_encode", "run_length_e"), "run_length_|encode");
}

TEST(PlainTooltip, ShowsMarkupAsText) {
  QTextDocument shown;
  shown.setHtml(plain_tooltip("<b>f<int></b> &amp;"));
  EXPECT_EQ(shown.toPlainText().toStdString(), "<b>f<int></b> &amp;");
}

TEST(PlainTooltip, BreaksAHugeNameWithoutLosingAnyOfIt) {
  const QString tooltip = plain_tooltip(std::string(4000, 'Z'));
  EXPECT_EQ(tooltip.count('Z'), 4000);
  EXPECT_FALSE(tooltip.contains(QString(200, 'Z')));
}

}  // namespace
}  // namespace ks::test
