#include "engine/import/input/decompression.h"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <new>

namespace ks {
namespace {

constexpr std::size_t compressed_step_bytes = std::size_t{64} << 10U;
constexpr std::string_view gzip_magic = "\x1f\x8b";
constexpr std::string_view zstd_magic = "\x28\xb5\x2f\xfd";
/// pzstd opens its files with a skippable frame.
constexpr std::string_view zstd_skippable_magic = "\x50\x2a\x4d\x18";

class Decompressor : public ByteSource {
 public:
  Decompressor(ByteSourcePtr source, std::string& damage) : source_(std::move(source)), damage_(damage) {}

 protected:
  struct Step {
    std::size_t consumed = 0;
    std::size_t produced = 0;
    bool frame_complete = false;
    const char* error = nullptr;
    bool is_past_limit = false;
  };

 private:
  virtual Step step(std::string_view from, std::span<char> into) = 0;

  std::size_t produce(std::span<char> into) final {
    while (!stopped_) {
      if (pending_.empty()) pending_ = source_->peek(compressed_step_bytes);
      // Tape and block devices pad a file with zeros.
      if (between_frames_ && (pending_.empty() || pending_.front() == '\0')) break;
      const Step done = step(pending_, into);
      pending_.remove_prefix(done.consumed);
      source_->skip(done.consumed);
      between_frames_ = done.frame_complete;
      if (done.is_past_limit) {
        stop("its zstd window is past the limit of 128 MiB; decompress it first with `zstd -d --long=31`");
      } else if (done.error != nullptr) {
        stop(fmt::format("the compressed data is damaged ({})", done.error));
      } else if (done.consumed == 0 && done.produced == 0 && !done.frame_complete) {
        stop("the compressed data is cut off");
      }
      if (done.produced > 0) return done.produced;
    }
    return 0;
  }

  void stop(std::string why) {
    stopped_ = true;
    if (damage_.empty()) damage_ = std::move(why);
  }

  ByteSourcePtr source_;
  std::string& damage_;
  std::string_view pending_;
  bool between_frames_ = false;
  bool stopped_ = false;
};

class GzipDecompressor final : public Decompressor {
 public:
  GzipDecompressor(ByteSourcePtr source, std::string& damage) : Decompressor(std::move(source), damage) {
    constexpr int gzip_header = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_header) != Z_OK) throw std::bad_alloc();
  }
  ~GzipDecompressor() override { inflateEnd(&stream_); }

 private:
  Step step(std::string_view from, std::span<char> into) override {
    const auto room = static_cast<uInt>(std::min<std::size_t>(into.size(), 1U << 30U));
    stream_.next_in = reinterpret_cast<const Bytef*>(from.data());
    stream_.avail_in = static_cast<uInt>(from.size());
    stream_.next_out = reinterpret_cast<Bytef*>(into.data());
    stream_.avail_out = room;
    const int status = inflate(&stream_, Z_NO_FLUSH);
    Step done{from.size() - stream_.avail_in, room - stream_.avail_out, status == Z_STREAM_END};
    if (done.frame_complete) {
      inflateReset(&stream_);
    } else if (status != Z_OK && status != Z_BUF_ERROR) {
      done.error = stream_.msg != nullptr ? stream_.msg : "not gzip";
    }
    return done;
  }

  z_stream stream_{};
};

class ZstdDecompressor final : public Decompressor {
 public:
  ZstdDecompressor(ByteSourcePtr source, std::string& damage) : Decompressor(std::move(source), damage) {
    if (!context_) throw std::bad_alloc();
  }

 private:
  Step step(std::string_view from, std::span<char> into) override {
    ZSTD_inBuffer in{from.data(), from.size(), 0};
    ZSTD_outBuffer out{into.data(), into.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context_.get(), &out, &in);
    return {in.pos, out.pos, status == 0, ZSTD_isError(status) != 0 ? ZSTD_getErrorName(status) : nullptr,
            ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge};
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), &ZSTD_freeDCtx};
};

}  // namespace

bool is_compressed(ByteSource& source) {
  const std::string_view magic = source.peek(zstd_magic.size());
  return magic.starts_with(gzip_magic) || magic == zstd_magic || magic == zstd_skippable_magic;
}

ByteSourcePtr decompressed(ByteSourcePtr source, std::string& damage) {
  if (source->peek(gzip_magic.size()) == gzip_magic) {
    return std::make_unique<GzipDecompressor>(std::move(source), damage);
  }
  return std::make_unique<ZstdDecompressor>(std::move(source), damage);
}

}  // namespace ks
