#include "engine/import/traces/chrome/chrome_chunks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ks {
namespace {

constexpr std::string_view json_spaces = " \t\r\n";

char json_character_before(std::string_view text, std::size_t& at) {
  at = at == 0 ? std::string_view::npos : text.find_last_not_of(json_spaces, at - 1);
  return at == std::string_view::npos ? '\0' : text[at];
}

std::string_view without_json_spaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(json_spaces), text.size()));
}

/// Whether the '{' at `at` follows a comma and opens with one of an event's keys.
bool looks_like_event_start(std::string_view text, std::size_t at) {
  static constexpr std::array<std::string_view, 9> keys{R"("ph")",   R"("name")", R"("cat")",
                                                        R"("args")", R"("ts")",   R"("pid")",
                                                        R"("tid")",  R"("dur")",  R"("id")"};
  const std::string_view inside = without_json_spaces(text.substr(at + 1));
  return std::ranges::any_of(keys, [&](auto key) { return inside.starts_with(key); }) &&
         json_character_before(text, at) == ',';
}

/// Whether the ']' at `at` follows an event, and comes before another member or the end of the file.
bool looks_like_list_end(std::string_view text, std::size_t at) {
  const std::string_view after = without_json_spaces(text.substr(at + 1));
  const std::string_view beyond = without_json_spaces(after.substr(std::min<std::size_t>(1, after.size())));
  return (after.empty() || (after[0] == ',' && beyond.starts_with('"')) ||
          (after[0] == '}' && beyond.empty())) &&
         json_character_before(text, at) == '}';
}

class ChromeChunkParser final : public ChunkParser {
 public:
  ChromeChunkParser(ChromeFindings& findings, const XlaTracks& xla) : findings_(findings), records_(xla) {}

  const ChromeFindings& uncommitted() const { return records_.findings; }

  ParsedChunk parse(std::string_view text, bool last) override {
    records_.start_chunk(text);
    for (std::size_t at = 0;;) {
      JsonCursor json(text.substr(at));
      while (json.take(',')) {
      }
      at = static_cast<std::size_t>(json.position() - text.data());
      if (json.at_end()) return {text.size(), false};
      if (text[at] == ']') return {at + 1, true};

      ChromeEvent event;
      if (parse_chrome_event(json, event)) {
        records_.add(event, &text[at]);
        at = static_cast<std::size_t>(json.position() - text.data());
        continue;
      }
      const std::size_t next = json.at_end() && !last ? std::string_view::npos : recover(text, at, last);
      if (next == std::string_view::npos && !last) return {at, false};
      records_.warn(&text[at], complaint(json, next == std::string_view::npos));
      at = std::min(next, text.size());
    }
  }

  void commit(TraceBuilder& builder, std::int64_t lines_before) override {
    findings_.absorb(records_.findings);
    builder.take(records_.batch, lines_before);
  }

 private:
  /// Where reading can go on after the invalid event at `from`.
  static std::size_t recover(std::string_view text, std::size_t from, bool last) {
    for (auto at = text.find('{', from + 1); at != std::string_view::npos; at = text.find('{', at + 1)) {
      if (!looks_like_event_start(text, at)) continue;
      // An object within the invalid event's arguments may look the same, but has no phase.
      JsonCursor json(text.substr(at));
      ChromeEvent event;
      const bool valid = parse_chrome_event(json, event);
      if (!valid && json.at_end() && !last) return std::string_view::npos;
      if (!event.phase.empty()) return at;
      if (valid || json.too_deep()) at = static_cast<std::size_t>(json.position() - text.data()) - 1;
    }
    if (!last) return std::string_view::npos;
    for (auto at = text.find(']', from + 1); at != std::string_view::npos; at = text.find(']', at + 1)) {
      if (looks_like_list_end(text, at)) return at;
    }
    return std::string_view::npos;
  }

  static std::string complaint(const JsonCursor& json, bool nothing_follows) {
    if (json.too_deep()) {
      return fmt::format("an event is nested deeper than the limit of {} levels; skipped",
                         limits::json_depth);
    }
    if (json.at_end() && nothing_follows) return "the file ends inside this event; skipped";
    return "this event is not valid JSON; skipped";
  }

  ChromeFindings& findings_;
  ChromeRecords records_;
};

}  // namespace

std::size_t last_chrome_event_start(std::string_view text) {
  for (auto at = text.rfind('{'); at != std::string_view::npos && at > 0; at = text.rfind('{', at - 1)) {
    if (looks_like_event_start(text, at)) return at;
  }
  return 0;
}

std::unique_ptr<ChunkParser> make_chrome_parser(ChromeFindings& findings, const XlaTracks& xla) {
  return std::make_unique<ChromeChunkParser>(findings, xla);
}

XlaTracks find_xla_tracks(std::string_view events) {
  constexpr std::string_view gpu_mark = "/device:GPU:";
  constexpr std::string_view host_mark = "/host:";
  constexpr std::string_view stream_mark = "Stream #";
  XlaTracks tracks;
  if (events.find(gpu_mark) == std::string_view::npos && events.find(host_mark) == std::string_view::npos)
    return tracks;
  ChromeFindings unused;
  const XlaTracks none;
  ChromeChunkParser parser(unused, none);
  const PaddedText padded{std::string(events)};
  parser.parse(padded.view(), false);

  const auto number_after = [](const std::string& name, std::string_view mark) {
    const std::size_t at = name.find(mark);
    if (at == std::string::npos) return std::string();
    const std::size_t first = at + mark.size();
    return name.substr(first, name.find_first_not_of("0123456789", first) - first);
  };
  const auto& processes = parser.uncommitted().process_names;
  for (const auto& [process, name] : processes) {
    if (name.find(host_mark) != std::string::npos) tracks.hosts.insert(process);
  }
  for (const auto& [track, name] : parser.uncommitted().thread_names) {
    const auto process = processes.find(track.substr(0, track.find('/')));
    if (process == processes.end()) continue;
    const std::pair numbers(number_after(process->second, gpu_mark), number_after(name, stream_mark));
    if (!numbers.first.empty() && !numbers.second.empty()) tracks.streams.emplace(track, numbers);
  }
  return tracks;
}

}  // namespace ks
