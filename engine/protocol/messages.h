// What the engine and a runner say to each other.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/base/error.h"
#include "engine/model/dataset.h"
#include "engine/model/paired_verdict.h"

namespace ks::protocol {

// From the engine.

/// Asks for Devices. `backend` is "auto" for all of them.
struct Probe {
  std::string backend;
};

/// Chooses one of those devices and the way of measuring, once. Answered by Opened.
struct Open {
  std::string backend;
  int device = 0;
  std::string library;
  /// The parts of each side: one side for a plain run, ref and cmp for a comparison.
  std::vector<std::vector<std::string>> sides;
  Margin margin;
  bool only_changed = false;
  bool hot = false;
  double max_time_s = 0;
  double timeout_s = 0;
  std::uint64_t seed = 0;
};

/// Compiles instantiations of a workload for every side, in the background. Answered by Built.
struct Build {
  std::uint32_t unit = 0;
  std::string name;
  /// Both are empty for a built-in workload. The text is used where the runner lacks the file.
  std::string source_path;
  std::string source_text;
  std::vector<std::string> flags;
  /// Lists of template arguments.
  std::vector<std::string> variants;
};

struct Candidate {
  std::uint32_t variant = 0;
  Side side = Side::none;
  Axes axes;
};

/// Measures candidates of a built unit in interleaved rounds. Answered by Measured or Fault.
struct Measure {
  std::uint32_t unit = 0;
  std::vector<Candidate> candidates;
};

// From the runner.

struct DeviceEntry {
  std::string backend;
  int index = 0;
  std::string name;
  std::string architecture;
};

struct Devices {
  std::string host_name;
  std::vector<DeviceEntry> devices;
  /// Why a back end that was asked about has no device.
  std::vector<std::string> problems;
  std::uint32_t compile_jobs = 1;
};

struct Opened {
  Device device;
  std::vector<Fact> facts;
};

struct Built {
  std::uint32_t unit = 0;
  double compile_s = 0;
  /// Both sides have the same device code.
  bool is_identical = false;
  /// The compiler's message for each side that failed.
  std::vector<std::string> errors;
  std::vector<Fact> facts;
};

/// Names the candidate to blame if the runner dies now. Empty once they all take turns.
struct Running {
  std::optional<std::uint32_t> candidate;
};

struct Measured {
  /// One measurement for each candidate, in order, with the dispatches of one traced sample of each.
  Dataset results;
  double check_s = 0;
  double trace_s = 0;
  double measure_s = 0;
};

/// The running candidate faulted or hung. The runner exits, since its device context is lost.
struct Fault {
  std::string message;
};

/// The runner cannot go on, and starting it again would not help.
struct Failure {
  ErrorKind kind = ErrorKind::failed;
  std::string message;
};

/// Sent twice a second, so that silence means a lost connection.
struct Heartbeat {};

using Request = std::variant<Probe, Open, Build, Measure>;
using Reply = std::variant<Devices, Opened, Built, Running, Measured, Fault, Failure, Heartbeat>;

}  // namespace ks::protocol
