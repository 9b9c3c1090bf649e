// What the engine and a runner say to each other.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/base/error.h"
#include "engine/gpu/counters.h"
#include "engine/model/build_spec.h"
#include "engine/model/dataset.h"
#include "engine/model/paired_verdict.h"
#include "engine/model/workload.h"

namespace ks::protocol {

// From the engine.

/// Asks for Devices.
struct Probe {
  /// Empty for all of them.
  std::optional<BackendKind> backend;
};

/// Chooses one of those devices, the workloads, their builds and the way of measuring, once. Answered by
/// Sealed, Described and Opened.
struct Open {
  BackendKind backend = BackendKind::host;
  int device = 0;
  /// The prefix that started this runner, and the folder that relative paths start from, where it is known.
  std::string place;
  std::string folder;
  std::vector<WorkloadSource> workloads;
  /// One or more. The first lends the others what they can share with it.
  std::vector<BuildSpec> builds;
  BuildLabel baseline;
  /// How many builds are held against it.
  std::uint32_t comparisons = 0;
  /// Whether the question is which build is fastest, so that one that cannot be leaves the rounds.
  bool is_race = false;
  /// Whether a build may take its benchmarks and axes for those of the first, at the risk of WrongGuess.
  bool guesses_axes = false;
  /// What earlier runners of this run found the builds to be.
  std::vector<Build> sealed;
  std::string library;
  std::vector<std::string> include_folders;
  /// Empty for the device's own.
  std::string architecture;
  Margin margin;
  /// Leaves the device alone, so that no Opened comes.
  bool only_describes = false;
  bool only_changed = false;
  bool hot = false;
  /// Whether to sample DRAM traffic around the traced samples.
  bool uses_counters = false;
  bool source_lines = false;
  double max_time_s = 0;
  double timeout_s = 0;
  std::uint64_t seed = 0;
  /// The text of each file that a runner on another machine may lack, by its path.
  std::map<std::string, std::string> project_files;
};

/// Compiles instantiations of a workload for every build, in the background. Answered by Compiled.
struct Compile {
  std::uint32_t unit = 0;
  std::string workload;
  /// Lists of template arguments.
  std::vector<std::string> variants;
};

struct Candidate {
  std::uint32_t variant = 0;
  BuildLabel build;
  Axes axes;
};

/// Measures candidates of a compiled unit in interleaved rounds. Answered by Measured or Fault.
struct Measure {
  std::uint32_t unit = 0;
  std::vector<Candidate> candidates;
  /// Comes back in Measured.
  std::uint32_t task = 0;
};

/// Reads the hardware counters of candidates that have been measured. Answered by Counted or Fault.
struct Count {
  std::uint32_t unit = 0;
  std::vector<Candidate> candidates;
};

/// Samples the DRAM traffic of the first CUDA devices until the engine hangs up. Needs no Open. Answered by
/// many DramSampled, or a Failure.
struct SampleDram {
  int device_count = 0;
  std::string architecture;
};

/// Stands in a ready program's command for the file that it is to write its results to.
inline constexpr std::string_view output_mark = "{out}";

/// Asks what a ready program is made of. Needs no Open. Answered by Inspected.
struct Inspect {
  std::vector<std::string> words;
  /// As in Open.
  std::string folder;
};

/// Runs a ready program to its end. Answered by Executed.
struct Execute {
  std::vector<std::string> words;
  /// To take digests of afterwards.
  std::vector<std::string> files;
  double timeout_s = 0;
};

// From the runner.

enum class Framework : std::uint8_t { unknown, nvbench, google_benchmark };

struct Inspected {
  Framework framework = Framework::unknown;
  /// Which word is the framework's program, which need not be the first.
  std::uint32_t program_word = 0;
  /// The programs and scripts among the words, and their shared libraries but the system's.
  std::vector<std::string> files;
};

struct Executed {
  /// Such as "exited with status 1". Empty if all went well.
  std::string failure;
  /// The file at output_mark if the command has one, and else stdout.
  std::string output;
  std::map<std::string, std::string> digests;
};

struct DeviceEntry {
  BackendKind backend = BackendKind::host;
  int index = 0;
  std::string name;
  std::string architecture;
};

/// Why a back end that was asked about has no device.
struct MissingBackend {
  BackendKind backend = BackendKind::host;
  std::string reason;
};

struct Devices {
  std::string host_name;
  std::vector<DeviceEntry> devices;
  std::vector<MissingBackend> missing;
  std::uint32_t compile_jobs = 1;

  /// "cuda: ...; hip: ...".
  std::string reasons() const;
};

/// The builds' records, whenever they have grown.
struct Sealed {
  std::vector<Build> builds;
};

/// The benchmarks of Open::workloads, in order. No two share a name.
struct Described {
  std::vector<WorkloadSpec> workloads;
};

struct Opened {
  Device device;
  std::vector<Fact> facts;
  /// With the remedy, if they were asked for and refused.
  std::string why_no_counters;
};

struct Compiled {
  std::uint32_t unit = 0;
  double compile_s = 0;
  /// All builds have the same device code.
  bool is_identical = false;
  /// The compiler's message for each build that failed.
  std::vector<std::string> errors;
  std::vector<Fact> facts;
  /// The same text only for the same modules, byte for byte. Empty where the code is not ours to read.
  std::string modules;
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
  std::uint32_t task = 0;
};

struct Counted {
  /// For each candidate, those of each launch.
  std::vector<std::vector<CounterValues>> launches;
  /// Why there are none.
  std::string problem;
};

struct DramSampled {
  /// Only tracks.
  Dataset traffic;
};

/// The running candidate faulted or hung. The runner exits, since its device context is lost.
struct Fault {
  std::string message;
};

/// A build has other benchmarks or axes than were guessed, so the plan is wrong. The runner exits.
struct WrongGuess {
  BuildLabel build;
};

/// The runner cannot go on, and starting it again would not help.
struct Failure {
  ErrorKind kind = ErrorKind::failed;
  std::string message;
};

/// Sent first of all, and then twice a second, so that silence means a lost connection.
struct Heartbeat {
  /// Drawn at random by each runner, so that two on one connection are noticed.
  std::uint64_t runner = 0;
};

using Request = std::variant<Probe, Open, Compile, Measure, Inspect, Execute, Count, SampleDram>;
using Reply = std::variant<Devices, Sealed, Described, Opened, Compiled, Running, Measured, Fault, Failure,
                           Heartbeat, Inspected, Executed, WrongGuess, Counted, DramSampled>;

}  // namespace ks::protocol
