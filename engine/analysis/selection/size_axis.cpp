#include "engine/analysis/selection/size_axis.h"

#include <algorithm>
#include <array>

#include "engine/base/text.h"

namespace ks {
namespace {

struct SizeAxis {
  std::string_view name;
  bool counts_items;
};

/// The likeliest first.
constexpr std::array<SizeAxis, 5> size_axes{
    {{"Elements", true}, {"Items", true}, {"N", false}, {"Size", false}, {"M", false}}};

const SizeAxis* find_size_axis(const Axes& axes) {
  const auto found =
      std::ranges::find_if(size_axes, [&](const SizeAxis& axis) { return axes.find(axis.name).has_value(); });
  return found == size_axes.end() ? nullptr : &*found;
}

}  // namespace

std::size_t size_axis_rank(std::string_view name) {
  return size_axes.end() - std::ranges::find(size_axes, name, &SizeAxis::name);
}

std::optional<std::string_view> size_of(const Axes& axes) {
  const SizeAxis* axis = find_size_axis(axes);
  return axis == nullptr ? std::nullopt : axes.find(axis->name);
}

std::optional<double> item_count_of(const Axes& axes) {
  const SizeAxis* axis = find_size_axis(axes);
  return axis != nullptr && axis->counts_items ? parse_real(axes.find(axis->name).value_or(""))
                                               : std::nullopt;
}

}  // namespace ks
