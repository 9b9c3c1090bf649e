// Messages as lines of text: "kernelscope-reply/2 {JSON}".
//
// Lines, unlike binary frames, pass unharmed through srun's line buffering and through terminals, and can
// be told apart from a login banner.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/protocol/messages.h"

namespace ks::protocol {

inline constexpr int version = 2;
inline constexpr std::size_t max_line_bytes = std::size_t{64} << 20U;

/// With the final line break.
std::string encode(const Request& request);
std::string encode(const Reply& reply);

/// Empty for a line that is no message. Throws an `unavailable` Error for another protocol version, and a
/// `failed` one for a damaged message.
std::optional<Request> decode_request(std::string_view line);
std::optional<Reply> decode_reply(std::string_view line);

/// Cuts arriving bytes into lines.
class LineSplitter {
 public:
  /// Append to this.
  std::string& buffer() { return buffer_; }
  /// Throws an Error once a line is longer than max_line_bytes.
  std::optional<std::string> next_line();

 private:
  std::string buffer_;
  std::size_t searched_ = 0;
};

}  // namespace ks::protocol
