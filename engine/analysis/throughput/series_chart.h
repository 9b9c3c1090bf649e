// A finished chart of points and lines, which both the throughput and the roofline analysis produce.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/analysis/throughput/readings.h"

namespace ks {

enum class Scale : std::uint8_t { linear, log, powers_of_two, categories };

struct ChartAxis {
  std::string label;  ///< With the unit that the values are in.
  Scale scale = Scale::linear;
  std::vector<std::string> categories;  ///< Their values are 0, 1, 2 and so on.
};

struct ChartPoint {
  double x = 0;
  double y = 0;
  std::size_t reading = 0;  ///< A position in SeriesChart::readings.
};

struct ChartVertex {
  double x = 0;
  double y = 0;
};

struct Series {
  std::string label;
  std::size_t style = 0;    ///< The position in the palette.
  std::size_t dash = 0;     ///< Tells files, devices or builds apart. 0 is solid.
  std::string offset_type;  ///< Set where the series are the offset types, which have colours of their own.
  std::vector<ChartPoint> points;
  /// The median at each x, by rising x. Empty where points are not to be joined.
  std::vector<ChartVertex> line;
};

/// A limit of the device: y = min(level, slope * x), over the part of the chart where each applies.
struct Ceiling {
  std::string label;
  bool is_measured = false;
  double level = 0;  ///< Infinite for a slope that nothing caps.
  double slope = 0;  ///< 0 for a level right across the chart.
  /// Whether it is the slope that the label speaks of. Otherwise it is the level, and only that is drawn.
  bool is_slope = false;
};

struct SeriesChart {
  std::string title;
  std::string caption;
  ChartAxis x;
  ChartAxis y;
  std::vector<Series> series;
  std::vector<Ceiling> ceilings;
  std::vector<Reading> readings;

  std::string missing_data;  ///< What is needed for any point, as a sentence.
  std::vector<LinkedTable> tables;
  std::vector<std::string> findings;
  std::string stand_in;  ///< As from stand_in_notice(). It is also the first finding.
};

}  // namespace ks
