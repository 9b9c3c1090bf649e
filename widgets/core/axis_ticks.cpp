#include "widgets/core/axis_ticks.h"

#include <fmt/format.h>
#include <qcustomplot.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/units.h"
#include "widgets/core/qt_text.h"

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
  const double decade = std::pow(10.0, std::floor(std::log10(least_step)));
  double step = 10 * decade;
  for (const double factor : {5.0, 2.0, 1.0}) {
    if (factor * decade >= least_step) step = factor * decade;
  }
  const int decimals = std::clamp(static_cast<int>(-std::floor(std::log10(step) + 1e-9)), 0, 12);
  const double first = std::ceil(low / step - 1e-9);
  std::vector<Tick> ticks;
  for (int i = 0; i <= max_count + 2 && (first + i) * step <= high; ++i) {
    const double value = (first + i) * step;
    ticks.push_back({value, decimals > 0 ? fmt::format("{:.{}f}", value, decimals) : tick_number(value)});
  }
  return ticks;
}

std::vector<Tick> log_ticks(double low, double high, int max_count) {
  if (!is_log_range(low, high)) return {};
  if (high - low < 0.7) {
    // Even steps crowd together at the top, by this factor.
    const double spread = std::pow(10.0, high - low);
    const double crowding = spread * std::log(spread) / (spread - 1);
    auto ticks =
        linear_ticks(std::pow(10.0, low), std::pow(10.0, high), static_cast<int>(max_count / crowding));
    for (Tick& tick : ticks) tick.position = std::log10(tick.position);
    return ticks;
  }
  const double per_decade = max_count / (high - low);
  if (per_decade >= 8) return decade_ticks(low, high, 1, {1, 1.5, 2, 3, 5, 7});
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

void set_ticks(QCPAxis& axis, std::function<std::vector<Tick>(double, double)> ticks) {
  axis.setTicker(QSharedPointer<TickSource>::create(std::move(ticks)));
}

}  // namespace ks
