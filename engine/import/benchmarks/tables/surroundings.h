// What the text above a table says about it: headings, device banners, command lines and prose.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/nvbench/run_log.h"
#include "engine/import/benchmarks/tables/lines.h"

namespace ks::benchmarks {

/// Empty where the text does not say.
struct Caption {
  std::string heading;
  /// A CCCL benchmark program named in the prose. Its tables are all headed "base".
  std::string program;
  std::string device;
  std::string cmp_device;
  std::string device_index;
  /// What nvbench's log says of the benchmark of this heading.
  LoggedBenchmark log;
  /// The -f and -r arguments of a BLAS bench's command line.
  std::string function;
  std::string precision;
};

class Surroundings {
 public:
  explicit Surroundings(Collector& results) : results_(results) {}

  /// Takes each line that is no part of a table. True if the line starts a new section.
  bool observe(const Line& line);
  /// The caption for a table that starts here.
  Caption take_caption();

 private:
  bool read_device_heading(std::string_view text);
  void read_side_label(const Line& line, std::string_view text);
  bool read_banner_field(std::string_view name, std::string_view value);
  void read_command_line(std::string_view text);
  void read_prose(const Line& line, std::string_view text);
  void set_device(std::string name, std::string cmp_name = {});
  void set_heading(std::string_view heading);

  Collector& results_;
  Caption caption_;
  std::string_view previous_;
  /// Repeated under each further device heading, as nvbench prints one name for all its devices.
  std::string last_heading_;
  int lines_since_heading_ = 0;
  int lines_since_program_ = 0;
  /// Set where the device's name comes from prose, and not from a banner or a heading.
  std::optional<LineNumber> device_mentioned_at_;
  bool device_awaits_table_ = false;
  RunLog log_;
};

}  // namespace ks::benchmarks
