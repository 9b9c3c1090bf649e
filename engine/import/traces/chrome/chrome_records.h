// Turns Chrome trace events into dispatches and host events, in the dialect of each profiler.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "engine/import/text/json_escapes.h"
#include "engine/import/traces/chrome/chrome_event.h"
#include "engine/import/traces/trace_batch.h"

namespace ks {

/// What events tell about the file as a whole.
struct ChromeFindings {
  bool rocprof = false;
  /// How to record kernels with the tool that the first telling event points to.
  std::string_view advice;
  std::map<std::string, std::string> process_names;
  /// By "process/thread".
  std::map<std::string, std::string> thread_names;
  /// PyTorch names every process after the program, and says in a label which GPU it stands for.
  bool labelled_processes = false;

  void absorb(ChromeFindings& other);
};

/// In a trace of JAX or TensorFlow, only the names of its process and thread say what an event is.
struct XlaTracks {
  /// The GPU's number and the stream's, by "process/thread".
  std::map<std::string, std::pair<std::string, std::string>> streams;
  std::set<std::string, std::less<>> hosts;

  bool empty() const { return streams.empty() && hosts.empty(); }
};

/// Until the metadata is known, a PyTorch lane's queue ends with this and its "process/thread".
inline constexpr char chrome_track_mark = '\x1f';

class ChromeRecords {
 public:
  explicit ChromeRecords(const XlaTracks& xla) : xla_(xla) {}

  TraceBatch batch{&unescape_json};
  ChromeFindings findings;

  /// Forgets what was found. Warnings count lines from the start of `chunk`.
  void start_chunk(std::string_view chunk);
  /// `position` is where the event starts. Events come in the order of the text.
  void add(const ChromeEvent& event, const char* position);
  void warn(const char* position, std::string message) {
    batch.log().add(line_at(position), std::move(message));
  }

 private:
  void add_metadata(const ChromeEvent& event);
  void add_pytorch(const ChromeEvent& event, Activity activity);
  void add_uncategorized(const ChromeEvent& event);
  void add_xla(const ChromeEvent& event, const ChromeArguments& arguments);
  void add_rocprof(const ChromeEvent& event, const ChromeArguments& arguments);
  void add_rocprofv2(const ChromeEvent& event);
  void add_call(const ChromeEvent& event, const ChromeArguments& arguments);
  void add_operator(const ChromeEvent& event);

  LaneId thread_of(const ChromeEvent& event);

  std::optional<Dispatch> timed_row(const ChromeEvent& event, const ChromeArguments& arguments);
  void add_row(const Dispatch& row);
  std::int64_t line_at(const char* position);

  const XlaTracks& xla_;
  const char* position_ = nullptr;
  /// Lines are counted only when a warning needs one, and then from the last such place.
  const char* counted_to_ = nullptr;
  std::int64_t line_ = 1;
  std::string queue_;
};

}  // namespace ks
