// Turns Chrome trace events into dispatches and launch calls, in the dialects of PyTorch, rocprof and
// rocprofv2.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/import/text/json_escapes.h"
#include "engine/import/traces/chrome/chrome_event.h"
#include "engine/import/traces/trace_batch.h"

namespace ks {

/// What events tell about the file as a whole.
struct ChromeFindings {
  bool rocprof = false;
  std::map<std::string, std::string> process_names;
  /// By "process/thread".
  std::map<std::string, std::string> thread_names;
  /// PyTorch names every process after the program, and says in a label which GPU it stands for.
  bool labelled_processes = false;

  void absorb(ChromeFindings& other);
};

/// Until the metadata is known, a PyTorch lane's queue ends with this and its "process/thread".
inline constexpr char chrome_track_mark = '\x1f';

class ChromeRecords {
 public:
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
  void add_rocprof(const ChromeEvent& event);
  void add_rocprofv2(const ChromeEvent& event);
  void add_call(const ChromeEvent& event);

  std::optional<Dispatch> timed_row(const ChromeEvent& event, const ChromeArguments& arguments);
  void add_row(const Dispatch& row);
  std::int64_t line_at(const char* position);

  const char* position_ = nullptr;
  /// Lines are counted only when a warning needs one, and then from the last such place.
  const char* counted_to_ = nullptr;
  std::int64_t line_ = 1;
  std::string queue_;
};

}  // namespace ks
