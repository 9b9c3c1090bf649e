#include "widgets/export/tooltip_map.h"

#include <qcustomplot.h>

#include <QPicture>
#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"
#include "widgets/export/picture.h"

namespace ks {
namespace {

/// Line by line, so that a long name does not cost the figures below it.
std::string shortened_tooltip(std::string_view text) {
  constexpr std::size_t longest_line = 400;
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(elide(line, longest_line));
  return join(lines, "\n");
}

/// Stands in for a picture, and asks the chart that paints on it for its tooltips. It asks on a coarse grid,
/// and then more finely only where neighbours differ.
class TooltipSampler : public QPicture {
 public:
  explicit TooltipSampler(QSize size) {
    map_.size = {(size.width() + 1) / TooltipMap::cell_size, (size.height() + 1) / TooltipMap::cell_size};
    map_.cells.resize(static_cast<std::size_t>(map_.size.width()) * map_.size.height());
  }

  void sample(std::function<std::string(QPointF)> tooltip_at) {
    tooltip_at_ = std::move(tooltip_at);
    // A mark answers from 7 pixels away, so steps of 8 miss none. Only a picture of many screens gets longer
    // ones.
    constexpr std::size_t most_coarse_samples = 100'000;
    int step = 4;
    while (map_.cells.size() / step / step > most_coarse_samples) step *= 2;
    for_each_block(step, [&](QPoint corner) { cell(corner) = ask(corner); });
    for (; step > 1; step /= 2) refine(step);
  }

  TooltipMap finish() && { return std::move(map_); }

 private:
  template <class Visit>
  void for_each_block(int step, Visit visit) {
    for (int y = 0; y < map_.size.height(); y += step) {
      for (int x = 0; x < map_.size.width(); x += step) visit(QPoint(x, y));
    }
  }

  bool contains(QPoint place) const { return QRect({}, map_.size).contains(place); }
  std::uint32_t& cell(QPoint place) { return map_.cells[place.y() * map_.size.width() + place.x()]; }

  std::uint32_t ask(QPoint place) {
    std::string text = tooltip_at_((QPointF(place) + QPointF(0.5, 0.5)) * TooltipMap::cell_size);
    const auto [known, is_new] = positions_.try_emplace(std::move(text), map_.texts.size());
    if (is_new) map_.texts.push_back(shortened_tooltip(known->first));
    return known->second;
  }

  void refine(int step) {
    // Beyond this the marks are a cloud, and naming more of them would only swell the file.
    constexpr std::size_t most_texts = 3000;
    const bool is_full = map_.texts.size() > most_texts;
    const std::array<QPoint, 3> directions{{{1, 0}, {0, 1}, {1, 1}}};
    for_each_block(step, [&](QPoint corner) {
      const bool is_uniform = is_full || std::ranges::all_of(directions, [&](QPoint direction) {
                                const QPoint neighbour = corner + direction * step;
                                return !contains(neighbour) || cell(neighbour) == cell(corner);
                              });
      for (const QPoint direction : directions) {
        const QPoint inner = corner + direction * (step / 2);
        if (contains(inner)) cell(inner) = is_uniform ? cell(corner) : ask(inner);
      }
    });
  }

  TooltipMap map_;
  std::function<std::string(QPointF)> tooltip_at_;
  std::unordered_map<std::string, std::uint32_t> positions_{{"", 0}};
};

}  // namespace

TooltipMap map_tooltips(View& view, QSize size) {
  TooltipSampler sampler(size);
  QCPPainter painter(&sampler);
  paint_view(view, painter, size);
  painter.end();
  return std::move(sampler).finish();
}

void offer_tooltips(const QPainter& painter, const std::function<std::string(QPointF)>& tooltip_at) {
  auto* sampler = dynamic_cast<TooltipSampler*>(painter.device());
  if (sampler == nullptr) return;
  sampler->sample([&, to_chart = painter.worldTransform().inverted()](QPointF position) {
    return tooltip_at(to_chart.map(position));
  });
}

}  // namespace ks
