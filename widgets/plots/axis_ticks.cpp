#include "widgets/plots/axis_ticks.h"

#include <fmt/format.h>
#include <qcustomplot.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/units.h"
#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

std::string tick_number(double value) {
  const bool is_large_whole = value >= 1000 && value < 1e9 && std::abs(value - std::round(value)) < 1e-6;
  return is_large_whole ? format_count(std::llround(value)) : fmt::format("{:.9g}", value);
}

std::string superscript(int number) {
  constexpr std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text;
  for (const char c : std::to_string(number)) text += c == '-' ? "⁻" : digits.at(c - '0');
  return text;
}

/// 1, 2 or 5 times a power of ten.
double round_step(double least) {
  const double decade = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * decade >= least) return factor * decade;
  }
  return 10 * decade;
}

bool is_multiple_of(double value, double step) {
  return std::abs(std::remainder(value, step)) < step * 1e-6;
}

std::vector<Tick> ticks_at_multiples(double low, double high, double step) {
  constexpr int max_ticks = 1000;
  const int decimals = std::clamp(static_cast<int>(-std::floor(std::log10(step) + 1e-9)), 0, 12);
  const double first = std::ceil(low / step - 1e-9);
  std::vector<Tick> ticks;
  for (int i = 0; i < max_ticks && (first + i) * step <= high; ++i) {
    const double value = (first + i) * step;
    ticks.push_back({value, decimals > 0 ? fmt::format("{:.{}f}", value, decimals) : tick_number(value)});
  }
  return ticks;
}

/// Even steps crowd together towards the top of a logarithmic axis, so there only the rounder ones stay.
std::vector<Tick> narrow_log_ticks(double low, double high, int max_count) {
  const double least_growth = std::pow(10.0, (high - low) / std::max(max_count, 3)) - 1;
  if (least_growth <= 0) return {};
  const double finest = round_step(std::pow(10.0, low) * least_growth);
  std::vector<Tick> ticks = ticks_at_multiples(std::pow(10.0, low), std::pow(10.0, high), finest);
  std::erase_if(ticks, [&](const Tick& tick) {
    double step = finest;
    while (step < tick.position * least_growth) {
      const double next = round_step(step * 1.5);
      step = is_multiple_of(next, step) ? next : round_step(next * 1.5);
    }
    return !is_multiple_of(tick.position, step);
  });
  for (Tick& tick : ticks) tick.position = std::log10(tick.position);
  return ticks;
}

/// Positions past what a double can be ten to the power of have no ticks.
bool is_log_range(double low, double high) {
  return low < high && low > -300 && high < 300;
}

std::vector<Tick> decade_ticks(double low, double high, int stride, const std::vector<double>& factors) {
  std::vector<Tick> ticks;
  for (int exponent = static_cast<int>(std::floor(low / stride)) * stride; exponent <= high;
       exponent += stride) {
    for (const double factor : factors) {
      const double position = exponent + std::log10(factor);
      if (position >= low && position <= high)
        ticks.push_back({position, tick_number(factor * std::pow(10.0, exponent))});
    }
  }
  return ticks;
}

class TickSource : public QCPAxisTicker {
 public:
  explicit TickSource(std::function<std::vector<Tick>(double, double)> ticks) : ticks_(std::move(ticks)) {}

  void generate(const QCPRange& range, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/,
                QVector<double>& positions, QVector<double>* sub_positions,
                QVector<QString>* labels) override {
    positions.clear();
    if (sub_positions != nullptr) sub_positions->clear();
    if (labels != nullptr) labels->clear();
    for (const Tick& tick : ticks_(range.lower, range.upper)) {
      if (!range.contains(tick.position)) continue;
      positions << tick.position;
      if (labels != nullptr) *labels << to_qt(tick.label);
    }
  }

 private:
  std::function<std::vector<Tick>(double, double)> ticks_;
};

}  // namespace

std::vector<Tick> linear_ticks(double low, double high, int max_count) {
  const double least_step = (high - low) / std::max(max_count, 2);
  if (!std::isnormal(least_step) || least_step < 0) return {};
  return ticks_at_multiples(low, high, round_step(least_step));
}

std::vector<Tick> log_ticks(double low, double high, int max_count) {
  if (!is_log_range(low, high)) return {};
  if (high - low < 0.45) return narrow_log_ticks(low, high, max_count);
  const double per_decade = max_count / (high - low);
  if (per_decade >= 20) {
    return decade_ticks(low, high, 1, {1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9});
  }
  if (per_decade >= 13) return decade_ticks(low, high, 1, {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8});
  if (per_decade >= 7) return decade_ticks(low, high, 1, {1, 1.5, 2, 3, 5, 7});
  if (per_decade >= 5.5) return decade_ticks(low, high, 1, {1, 2, 3, 5});
  if (per_decade >= 3 || high - low < 1.5) return decade_ticks(low, high, 1, {1, 2, 5});
  return decade_ticks(low, high, static_cast<int>(std::ceil(1 / std::max(per_decade, 0.01))), {1});
}

std::vector<Tick> power_of_two_ticks(double low, double high, int max_count) {
  const double octave = std::log10(2.0);
  if (!is_log_range(low, high) || high - low < 2 * octave) return log_ticks(low, high, max_count);
  int stride = 1;
  while ((high - low) / octave / stride > std::max(max_count, 2)) stride *= 2;
  const bool is_large = high > 15.9 * octave;
  std::vector<Tick> ticks;
  for (int power = static_cast<int>(std::ceil(low / octave / stride)) * stride; power * octave <= high;
       power += stride) {
    ticks.push_back(
        {power * octave, is_large ? "2" + superscript(power) : tick_number(std::ldexp(1.0, power))});
  }
  return ticks;
}

std::vector<Tick> category_ticks(const std::vector<std::string>& names, double low, double high,
                                 int max_count) {
  const double span = std::min(high - low, static_cast<double>(names.size()));
  const auto stride =
      static_cast<std::size_t>(std::max(1.0, std::ceil((span - 0.5) / std::max(max_count, 1))));
  std::vector<Tick> ticks;
  for (std::size_t i = 0; i < names.size(); i += stride) {
    if (const auto position = static_cast<double>(i); position >= low && position <= high)
      ticks.push_back({position, names[i]});
  }
  return ticks;
}

void set_ticks(QCPAxis& axis, std::function<std::vector<Tick>(double, double)> ticks) {
  axis.setTicker(QSharedPointer<TickSource>::create(std::move(ticks)));
}

}  // namespace ks
