// How one table's lines divide into cells, learnt from its header.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks::benchmarks {

class RowLayout {
 public:
  /// Splits `header` at `separator`. With ' ', the words of a name such as "GPU Time" stay together.
  /// The line below settles what the header leaves open.
  RowLayout(std::string_view header, char separator, std::string_view line_below);

  char separator() const { return separator_; }
  const std::vector<std::string>& names() const { return names_; }
  /// True if a row ends with a separator, which shows that its last cell is whole.
  bool closes_rows() const { return closes_rows_; }

  /// As many cells as names, where the line allows.
  std::vector<std::string> split(std::string_view line) const;

 private:
  std::vector<std::string> split_delimited(std::string_view line) const;

  char separator_;
  bool closes_rows_ = false;
  std::vector<std::string> names_;
};

}  // namespace ks::benchmarks
