#include "engine/import/input/input.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "engine/base/descriptor.h"
#include "engine/base/error.h"
#include "engine/import/input/decompression.h"
#include "engine/import/input/encoding.h"
#include "engine/import/limits.h"

namespace ks {

/// The bytes as they are stored.
class Input::Origin final : public ByteSource {
 public:
  explicit Origin(const Input& input) : input_(input), text_(input.source_.text) {
    if (text_) {
      size_ = text_->size();
      return;
    }
    const auto& path = input.source_.path;
    descriptor_ = Descriptor(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                         : open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!descriptor_.is_open()) input.refuse("cannot open it: " + system_error_text());
    struct stat status {};
    if (fstat(descriptor_.number(), &status) == 0 && S_ISREG(status.st_mode)) size_ = status.st_size;
  }

  std::uint64_t position() const { return position_; }
  /// 0 for a pipe.
  std::uint64_t size() const { return size_; }

 private:
  std::size_t produce(std::span<char> into) override {
    if (input_.stop_.stop_requested()) throw Cancelled();
    const std::size_t count =
        text_ ? text_->copy(into.data(), into.size(), position_) : read_descriptor(into);
    position_ += count;
    return count;
  }

  std::size_t read_descriptor(std::span<char> into) const {
    for (;;) {
      if (size_ == 0) wait_for_pipe();
      const ssize_t count = ::read(descriptor_.number(), into.data(), into.size());
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno != EINTR && errno != EAGAIN) input_.refuse("cannot read it: " + system_error_text());
    }
  }

  /// A silent pipe must not keep Cancel from working.
  void wait_for_pipe() const {
    constexpr int patience_ms = 50;
    pollfd waiting{descriptor_.number(), POLLIN, 0};
    while (poll(&waiting, 1, patience_ms) == 0) {
      if (input_.stop_.stop_requested()) throw Cancelled();
    }
  }

  const Input& input_;
  std::optional<std::string_view> text_;
  Descriptor descriptor_;
  std::uint64_t size_ = 0;
  std::uint64_t position_ = 0;
};

Input::Input(InputSource source, std::stop_token stop, std::function<void(double)> progress)
    : source_(std::move(source)), stop_(std::move(stop)), progress_(std::move(progress)) {
  auto origin = std::make_unique<Origin>(*this);
  origin_ = origin.get();
  bytes_ = std::move(origin);
  if (origin_->size() > limits::input_bytes) {
    refuse(fmt::format("it is larger than the limit of {} GiB", limits::input_bytes >> 30U));
  }
  for (int layers = 0; is_compressed(*bytes_); ++layers) {
    if (layers == limits::compression_layers) {
      refuse(fmt::format("it is compressed more than {} times over; decompress it first", layers));
    }
    bytes_ = decompressed(std::move(bytes_), damage_);
  }
  bytes_ = decoded(std::move(bytes_));
}

Input::~Input() = default;

std::string_view Input::head() {
  return bytes_->peek(limits::head_bytes);
}

std::size_t Input::read(std::span<char> into) {
  const std::size_t count = bytes_->read(into);
  delivered_ += count;
  if (delivered_ > limits::input_bytes) {
    refuse(fmt::format("it holds more than the limit of {} GiB", limits::input_bytes >> 30U));
  }
  if (delivered_ > limits::freely_decompressed_bytes &&
      delivered_ / limits::compression_ratio > origin_->position()) {
    refuse(
        fmt::format("it expands more than {} times, which is the limit; if you trust it, decompress it first",
                    limits::compression_ratio));
  }
  const auto share = [](std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? 0 : std::min(1.0, static_cast<double>(part) / static_cast<double>(whole));
  };
  report_progress(share(origin_->position(), origin_->size()) *
                  share(delivered_, delivered_ + bytes_->buffered()));
  return count;
}

void Input::unread(std::string_view bytes) {
  bytes_->unread(bytes);
  delivered_ -= bytes.size();
}

std::optional<std::string> Input::read_text(std::size_t limit) {
  if (origin_->size() > origin_->position() + limit) return std::nullopt;
  std::string text;
  for (std::size_t step = 4096;; step = std::min(2 * step, limits::mebibyte)) {
    const std::size_t old_size = text.size();
    text.resize(old_size + step);
    text.resize(old_size + read(std::span(text).subspan(old_size)));
    if (text.size() > limit) return std::nullopt;
    if (text.size() < old_size + step) return as_utf8(std::move(text));
  }
}

std::filesystem::path Input::as_file() {
  const bool plain = bytes_.get() == origin_ && origin_->size() > 0 && !source_.text && source_.path != "-";
  if (plain) return source_.path;
  if (!copy_folder_) save_rest(copy_folder_.emplace() / "input");
  return *copy_folder_ / "input";
}

void Input::save_rest(const std::filesystem::path& path) {
  std::ofstream copy(path, std::ios::binary);
  std::string piece(std::size_t{64} << 10U, '\0');
  for (std::size_t count = 0; copy && (count = read(piece)) > 0;)
    copy << std::string_view(piece).substr(0, count);
  if (!copy.flush())
    refuse(fmt::format("cannot make a temporary copy at {}: {}", path.string(), system_error_text()));
}

void Input::report_progress(double fraction) const {
  if (stop_.stop_requested()) throw Cancelled();
  if (progress_ && std::this_thread::get_id() == thread_) progress_(fraction);
}

void Input::refuse(std::string_view why) const {
  throw Error(ErrorKind::bad_input, fmt::format("{}: {}", source_.name, why));
}

}  // namespace ks
