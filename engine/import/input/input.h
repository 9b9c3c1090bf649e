// One file, pipe or pasted text, as a stream of decompressed and decoded bytes within the stated limits.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

#include "engine/base/files.h"
#include "engine/import/input/byte_source.h"

namespace ks {

/// Where an input comes from. Unless it is a pipe, it can be opened more than once.
struct InputSource {
  std::string name;                      ///< For messages.
  std::filesystem::path path;            ///< "-" is stdin. Empty for text.
  std::optional<std::string_view> text;  ///< Pasted text, which must outlive the input.
};

class Input {
 public:
  /// `progress` is called only on the thread that makes the input.
  explicit Input(InputSource source, std::stop_token stop = {}, std::function<void(double)> progress = {});
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  const InputSource& source() const { return source_; }
  const std::stop_token& stop() const { return stop_; }

  /// The unread bytes, up to limits::head_bytes. Formats are recognised by these.
  std::string_view head();
  /// Consumes the first bytes of head().
  void skip(std::size_t size) { bytes_->skip(size); }
  /// Returns less than the size of `into` only at the end. Throws Cancelled, or Error past a limit.
  std::size_t read(std::span<char> into);
  /// Puts back the last bytes that were read.
  void unread(std::string_view bytes);
  /// The rest as valid UTF-8, or nothing if it is longer than `limit`.
  std::optional<std::string> read_text(std::size_t limit);
  /// A plain file with the whole content, for SQLite: the source itself, or a copy that lives as long
  /// as this input.
  std::filesystem::path as_file();
  /// Writes the unread bytes to a new file.
  void save_rest(const std::filesystem::path& path);

  /// Why a compressed stream ended early, or "".
  const std::string& damage() const { return damage_; }
  /// Throws Cancelled if asked to stop.
  void report_progress(double fraction) const;
  /// Throws a bad_input Error that names this input.
  [[noreturn]] void refuse(std::string_view why) const;

 private:
  class Origin;

  InputSource source_;
  std::stop_token stop_;
  std::function<void(double)> progress_;
  std::thread::id thread_ = std::this_thread::get_id();
  std::string damage_;
  ByteSourcePtr bytes_;
  const Origin* origin_ = nullptr;  ///< The innermost source of bytes_.
  std::uint64_t delivered_ = 0;
  std::optional<TemporaryFolder> copy_folder_;
};

}  // namespace ks
