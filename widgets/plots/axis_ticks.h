// Round tick values and their labels. A logarithmic axis is a linear one over log10 of the values.
#pragma once

#include <functional>
#include <string>
#include <vector>

class QCPAxis;

namespace ks {

struct Tick {
  double position = 0;
  std::string label;
};

// Each gives at most about `max_count` ticks between two positions.

std::vector<Tick> linear_ticks(double low, double high, int max_count);
std::vector<Tick> log_ticks(double low, double high, int max_count);
/// "256", or "2²⁰" once the axis reaches large values.
std::vector<Tick> power_of_two_ticks(double low, double high, int max_count);
/// The names stand at 0, 1, 2 and so on. Where they are too many, only every few get a tick.
std::vector<Tick> category_ticks(const std::vector<std::string>& names, double low, double high,
                                 int max_count);

/// The axis asks `ticks` for those in its range at each repaint.
void set_ticks(QCPAxis& axis, std::function<std::vector<Tick>(double low, double high)> ticks);

}  // namespace ks
