#include "engine/import/traces/chunk_reader.h"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "engine/import/limits.h"
#include "engine/import/traces/byte_scan.h"

namespace ks {
namespace {

int parsing_thread_count() {
  // Reading is serial, and keeps about this many parsers busy.
  constexpr int most = 8;
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? std::min(CPU_COUNT(&allowed), most) : 1;
}

class ChunkPipeline {
 public:
  ChunkPipeline(Input& input, const ChunkFormat& format, TraceBuilder& builder, std::int64_t& lines)
      : input_(input), format_(format), builder_(builder), lines_(lines) {}

  bool run() {
    {
      std::vector<std::jthread> helpers;
      // Most files are one chunk, so helpers start only once there is a second.
      work([&] {
        for (int i = parsing_thread_count(); i > 1; --i) helpers.emplace_back([this] { work({}); });
      });
    }
    if (failure_) std::rethrow_exception(failure_);
    input_.unread(leftover_ + carry_);
    return finished_;
  }

 private:
  struct Chunk {
    std::string_view text;
    std::size_t ticket = 0;
    bool last = false;
  };

  void work(const std::function<void()>& start_helpers) {
    try {
      const auto parser = format_.make_parser();
      std::string buffer;
      while (const auto chunk = next_chunk(buffer)) {
        if (chunk->ticket == 1 && start_helpers) start_helpers();
        const ParsedChunk parsed = parser->parse(chunk->text, chunk->last);
        commit(*chunk, *parser, parsed, parser->lines_in(chunk->text.substr(0, parsed.consumed)));
      }
    } catch (...) {
      const std::scoped_lock lock(commit_mutex_);
      if (!failure_) failure_ = std::current_exception();
      stop_reading_ = true;
      turn_changed_.notify_all();
    }
  }

  std::optional<Chunk> next_chunk(std::string& buffer) {
    const std::scoped_lock lock(read_mutex_);
    if (stop_reading_) return std::nullopt;
    // The first chunk is small, so that a small file does not pay for a large buffer.
    const std::size_t wanted = tickets_ == 0 ? format_.chunk_bytes / 8 + 1 : format_.chunk_bytes;
    buffer.resize(std::max(buffer.size(), carry_.size() + wanted + scan_padding));
    const std::size_t carried = carry_.copy(buffer.data(), carry_.size());
    const std::size_t count = input_.read(std::span(buffer).subspan(carried, wanted));
    const std::string_view text(buffer.data(), carried + count);

    const bool last = count < wanted;
    std::size_t cut = last ? text.size() : format_.last_record_start(text);
    if (cut == 0) cut = text.size();
    carry_ = text.substr(cut);
    std::fill_n(buffer.data() + cut, scan_padding, '\0');
    if (last) stop_reading_ = true;
    return Chunk{text.substr(0, cut), tickets_++, last};
  }

  void commit(Chunk chunk, ChunkParser& parser, ParsedChunk parsed, std::int64_t lines) {
    std::unique_lock lock(commit_mutex_);
    turn_changed_.wait(lock, [&] { return turn_ == chunk.ticket || failure_; });
    if (failure_) return;
    if (finished_) {
      leftover_ += chunk.text;
    } else if (leftover_.empty()) {
      accept(chunk.text, parser, parsed, lines);
    } else {
      const PaddedText joined(leftover_.append(chunk.text));
      parsed = parser.parse(joined.view(), chunk.last);
      accept(joined.view(), parser, parsed, parser.lines_in(joined.view().substr(0, parsed.consumed)));
    }
    ++turn_;
    turn_changed_.notify_all();
  }

  void accept(std::string_view text, ChunkParser& parser, ParsedChunk parsed, std::int64_t lines) {
    parser.commit(builder_, lines_);
    lines_ += lines;
    leftover_ = text.substr(parsed.consumed);
    finished_ = parsed.finished;
    if (finished_) {
      stop_reading_ = true;
    } else if (leftover_.size() > limits::record_bytes) {
      input_.refuse(fmt::format("the row or event at line {} is longer than the limit of {} MiB", lines_ + 1,
                                limits::record_bytes / limits::mebibyte));
    }
  }

  Input& input_;
  const ChunkFormat& format_;
  std::atomic<bool> stop_reading_ = false;

  std::mutex read_mutex_;
  std::string carry_;  ///< Read, but behind the last cut.
  std::size_t tickets_ = 0;

  std::mutex commit_mutex_;
  std::condition_variable turn_changed_;
  TraceBuilder& builder_;
  std::int64_t& lines_;
  std::size_t turn_ = 0;
  std::string leftover_;  ///< In chunks that had their turn, but not consumed.
  bool finished_ = false;
  std::exception_ptr failure_;
};

}  // namespace

bool read_chunks(Input& input, const ChunkFormat& format, TraceBuilder& builder, std::int64_t& lines) {
  return ChunkPipeline(input, format, builder, lines).run();
}

}  // namespace ks
