#include "engine/import/benchmarks/collector.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/duration.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/model/printed_time.h"

namespace ks::benchmarks {
namespace {

constexpr std::size_t most_facts = 500;
constexpr double negligible_rounding = 1e-4;
constexpr double shortest_believable_s = 1e-13;
constexpr double longest_believable_s = 24 * 3600;
/// A thousand times the fastest memory. Some hipblas-bench functions print bytes where they mean GB.
constexpr double most_believable_bytes_per_s = 1e16;

}  // namespace

double checked_time(std::optional<double> time_s, std::string_view name, std::string_view text) {
  if (text.empty()) throw BadRow(fmt::format("{} is empty", name));
  if (!time_s || !std::isfinite(*time_s)) {
    throw BadRow(fmt::format("{} is {}, which is not a time", name, quoted_excerpt(text)));
  }
  if (*time_s <= 0) throw BadRow(fmt::format("{} is {}, which no run can take", name, quoted_excerpt(text)));
  return *time_s;
}

void append_note(Measurement& measurement, std::string_view words) {
  if (!words.empty()) measurement.note.append(measurement.note.empty() ? "" : "; ").append(words);
}

void Collector::recognise(std::string_view format) {
  if (found_.format.empty()) found_.format = format;
}

void Collector::check_stop() const {
  if (options_.stop.stop_requested()) throw Cancelled();
}

void Collector::advance(double fraction) {
  check_stop();
  if (!options_.progress || fraction < progress_ + 0.01) return;
  progress_ = fraction;
  options_.progress(fraction);
}

void Collector::drop_impossible_figures(LineNumber line, Measurement& measurement) {
  measurement.metrics.transform(
      [](double value) { return std::isfinite(value) && value > 0 ? std::optional(value) : std::nullopt; });
  if (measurement[rounding_metric()] < negligible_rounding)
    measurement.metrics.set(rounding_metric(), std::nullopt);
  if (measurement.noise && !(std::isfinite(*measurement.noise) && *measurement.noise >= 0)) {
    measurement.noise.reset();
  }
  if (measurement.sample_count.value_or(1) < 1) measurement.sample_count.reset();
  if (measurement[bandwidth_metric].value_or(0) > most_believable_bytes_per_s) {
    tally(line, "a bandwidth that cannot be true was left out",
          format_scaled(*measurement[bandwidth_metric], "B/s"));
    measurement.metrics.set(bandwidth_metric, std::nullopt);
  }
  const double time_s = measurement.time_s.value_or(1);
  if (time_s < shortest_believable_s || time_s > longest_believable_s) {
    tally(line, "a time can hardly be true; check its unit", fmt::format("{:g} s", time_s));
  }
}

void Collector::number_tables() {
  std::map<std::pair<std::string, std::string>, std::map<std::size_t, std::size_t>> numbers;
  std::set<std::string> configurations;
  for (std::size_t i = 0; i < places_.size(); ++i) {
    Measurement& row = found_.measurements[i];
    // A pair keeps one name even where its sides ran on two devices.
    if (row.build == cmp_label && i > 0 && places_[i] == places_[i - 1]) {
      row.benchmark = found_.measurements[i - 1].benchmark;
      continue;
    }
    auto& tables = numbers[{row.benchmark, row.device}];
    const std::size_t number = tables.try_emplace(places_[i].table, tables.size() + 1).first->second;
    if (number > 1) row.benchmark += fmt::format(" ({})", number);
    if (!configurations
             .insert(fmt::format("{}\n{}\n{}\n{}", row.benchmark, row.device, row.build.text, row.axes.key()))
             .second) {
      tally(places_[i].line, "a row repeats an earlier configuration; both are kept",
            trim(row.benchmark + " " + row.axes.label()));
    }
  }
}

void Collector::add(LineNumber line, Measurement measurement) {
  drop_impossible_figures(line, measurement);
  found_.measurements.push_back(std::move(measurement));
  places_.push_back({line, table_});
}

void Collector::name_side(const BuildLabel& side, std::string_view name) {
  if (found_.find_build(side) == nullptr) found_.builds.push_back({.label = side, .name = std::string(name)});
}

void Collector::warn(std::optional<LineNumber> line, std::string message) {
  if (line) {
    warnings_.add(*line, std::move(message));
  } else {
    warnings_.note(std::move(message));
  }
}

void Collector::warn_of_loss(LineNumber line, std::string message, Loss loss) {
  warnings_.add(line, std::move(message), loss);
}

void Collector::skip_row(LineNumber line, std::string_view cause, Loss loss) {
  warn_of_loss(line, fmt::format("{}; skipped", cause), loss);
}

void Collector::tally(LineNumber line, const std::string& what, std::string_view example, Loss loss) {
  Tally& tally = tallies_[what];
  tally.loss = std::max(tally.loss, loss);
  if (tally.count++ > 0) return;
  tally.first_line = line;
  if (!example.empty()) tally.example = quoted_excerpt(example);
}

void Collector::add_fact(std::string name, std::string_view value) {
  Fact fact{std::move(name), std::string(trim(value))};
  if (fact.value.empty() || found_.provenance.size() >= most_facts) return;
  if (std::ranges::find(found_.provenance, fact) == found_.provenance.end()) {
    found_.provenance.push_back(std::move(fact));
  }
}

double Collector::assumed_unit(double usual_s, Measurement& into) {
  if (options_.time_unit_s) return *options_.time_unit_s;
  into.metrics.set(assumed_unit_metric(), usual_s);
  if (assumed_units_.insert(usual_s).second) {
    warn(std::nullopt, fmt::format("times are printed with no unit; assumed {} (--time-unit sets another)",
                                   time_unit_name(usual_s)));
  }
  return usual_s;
}

std::string Collector::device_name(std::string_view name, std::string_view index) {
  std::string plain(name);
  if (plain.empty() || index.empty()) return plain;
  if (first_device_index_.try_emplace(plain, index).first->second == index) return plain;
  return fmt::format("{} [{}]", name, index);
}

void Collector::describe_device(const Device& device) {
  Device& known = devices_[device.name];
  for (const auto limit : {&Device::peak_bytes_per_s, &Device::peak_flops_per_s}) {
    const double figure = (device.*limit).value_or(0);
    if (!(known.*limit) && std::isfinite(figure) && figure > 0) known.*limit = figure;
  }
}

Dataset Collector::finish() {
  pair_tables(found_.measurements, places_, labels_, *this);
  number_tables();
  for (const ColumnChoice& choice : options_.columns) {
    if (!used_choices_.contains(choice.heading))
      warn(std::nullopt, fmt::format("no table has a column {}", quoted_excerpt(choice.heading)));
  }
  std::set<std::string> listed;
  for (Measurement& measurement : found_.measurements) {
    if (measurement.device.empty()) continue;
    Device& device = devices_[measurement.device];
    device.name = measurement.device;
    if (listed.insert(device.name).second) found_.devices.push_back(device);
    if (!measurement[utilization_metric] && measurement[bandwidth_metric] && device.peak_bytes_per_s >= 1.0) {
      measurement.metrics.set(utilization_metric, *measurement[bandwidth_metric] / *device.peak_bytes_per_s);
    }
  }
  found_.warnings = warnings_.warnings();
  for (const auto& [what, tally] : tallies_) {
    std::string message = what;
    if (!tally.example.empty()) message += fmt::format(": {}", tally.example);
    if (tally.count > 1) message += fmt::format(" (and {} more)", tally.count - 1);
    found_.warnings.push_back({name_, tally.first_line, std::move(message), tally.loss});
  }
  std::ranges::stable_sort(found_.warnings, {}, &Warning::line);
  return std::move(found_);
}

}  // namespace ks::benchmarks
