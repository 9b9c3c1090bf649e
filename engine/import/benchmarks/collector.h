// Gathers what the readers find in one input, and applies the rules that hold for every format.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>

#include "engine/import/benchmarks/table_pairs.h"
#include "engine/import/load.h"
#include "engine/import/warning_log.h"

namespace ks::benchmarks {

/// Thrown with the cause by code that reads one row or record. It costs that row alone.
class BadRow : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws BadRow unless the time is there and above zero. `name` and `text` say where it came from.
double checked_time(std::optional<double> time_s, std::string_view name, std::string_view text);

/// Adds to the note, unless `words` is empty.
void append_note(Measurement& measurement, std::string_view words);

class Collector {
 public:
  Collector(std::string name, std::filesystem::path path, const LoadOptions& options)
      : name_(std::move(name)), path_(std::move(path)), options_(options), warnings_(name_) {}

  /// Of the input, for messages.
  const std::string& name() const { return name_; }
  /// Empty for pasted text.
  const std::filesystem::path& path() const { return path_; }
  const LoadOptions& options() const { return options_; }
  /// The first format found names the whole input.
  void recognise(std::string_view format);
  bool is_recognised() const { return !found_.format.empty(); }
  /// Reports progress, and throws Cancelled when asked to stop.
  void advance(double fraction);

  /// Runs `read`, and turns a BadRow into a warning.
  template <class Read>
  void read_row(LineNumber line, const Read& read) {
    check_stop();
    try {
      read();
    } catch (const BadRow& fault) {
      skip_row(line, fault.what());
    }
  }

  void add(LineNumber line, Measurement measurement);
  /// Later measurements whose benchmark name is taken on their device get "name (2)" and so on.
  void end_table() { ++table_; }
  /// Labels come in the order of their lines.
  void add_label(SideLabel label) { labels_.push_back(std::move(label)); }
  /// The first name stands.
  void name_side(const BuildLabel& side, std::string_view name);
  void mark_used(const ColumnChoice& choice) { used_choices_.insert(choice.heading); }

  void warn(std::optional<LineNumber> line, std::string message);
  /// For a place where results may be missing.
  void warn_of_loss(LineNumber line, std::string message, Loss loss = Loss::failed);
  void skip_row(LineNumber line, std::string_view cause, Loss loss = Loss::failed);
  /// For what is no fault and may happen on many rows: one warning, at the first, counts them all.
  void tally(LineNumber line, const std::string& what, std::string_view example = {}, Loss loss = Loss::none);
  /// Adds to the provenance, unless the value is empty or known.
  void add_fact(std::string name, std::string_view value);

  /// The user's unit for times printed without one, or else `usual_s` with a warning and a mark on `into`.
  double assumed_unit(double usual_s, Measurement& into);
  /// Keeps equal GPUs of one machine apart: all but the first get their index.
  std::string device_name(std::string_view name, std::string_view index);
  /// The first figure given for a limit stands.
  void describe_device(const Device& device);

  Dataset finish();

 private:
  struct Tally {
    LineNumber first_line = 0;
    std::size_t count = 0;
    std::string example;
    Loss loss = Loss::none;
  };

  void check_stop() const;
  void drop_impossible_figures(LineNumber line, Measurement& measurement);
  void number_tables();

  std::string name_;
  std::filesystem::path path_;
  const LoadOptions& options_;
  WarningLog warnings_;
  Dataset found_;
  double progress_ = 0;
  std::map<std::string, Tally> tallies_;
  std::set<double> assumed_units_;
  std::map<std::string, Device> devices_;
  std::map<std::string, std::string> first_device_index_;
  std::size_t table_ = 0;
  /// One for each measurement.
  std::vector<Place> places_;
  std::vector<SideLabel> labels_;
  std::set<std::string> used_choices_;
};

}  // namespace ks::benchmarks
