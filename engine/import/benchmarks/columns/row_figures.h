// Reads the time, the noise and the rates of one series from a row, by what the columns mean.
#pragma once

#include <vector>

#include "engine/import/benchmarks/columns/meanings.h"

namespace ks::benchmarks {

class FigureReader {
 public:
  FigureReader(const TextTable& table, const Tool& tool, const Meanings& meanings, Collector& results);

  /// The series' columns of this role that the row has filled, the best first.
  std::vector<std::size_t> filled(const Row& row, ColumnRole role, std::string_view series = {}) const;
  /// The first of those.
  ColumnIndex find(const Row& row, ColumnRole role, std::string_view series = {}) const;
  /// Throws BadRow.
  void read(const Row& row, std::string_view series, Measurement& into) const;

 private:
  /// The most digits that a column of bare numbers shows. "%g" drops the zeros at the end of the others.
  struct Precision {
    double step = 1;
    double relative_step = 1;
  };

  ColumnIndex find_time(const Row& row, std::string_view series) const;
  void read_time(const Row& row, std::size_t column, Measurement& into) const;
  ColumnIndex find_noise(const Row& row, std::string_view series, ColumnIndex time) const;
  ColumnIndex find_sample_count(const Row& row, std::string_view series, ColumnIndex time) const;
  void read_rates(const Row& row, std::string_view series, Measurement& into) const;

  const TextTable& table_;
  const Tool& tool_;
  const Meanings& meanings_;
  Collector& results_;
  std::vector<Precision> precisions_;
  /// For each column, whether some cell has a time unit of its own.
  std::vector<bool> has_units_;
};

}  // namespace ks::benchmarks
