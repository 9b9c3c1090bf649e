#include "engine/import/input/encoding.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

namespace ks {
namespace {

constexpr std::size_t decoding_step_bytes = std::size_t{64} << 10U;

/// A source that rewrites another piece by piece.
class Recoder : public ByteSource {
 public:
  explicit Recoder(ByteSourcePtr source) : source_(std::move(source)) {}

 private:
  virtual void recode(std::string_view from, std::string& into) = 0;

  std::size_t produce(std::span<char> into) final {
    while (position_ == ready_.size()) {
      const std::string_view piece = source_->peek(decoding_step_bytes);
      if (piece.empty()) return 0;
      ready_.clear();
      position_ = 0;
      recode(piece, ready_);
      source_->skip(piece.size());
    }
    const std::size_t count = ready_.copy(into.data(), into.size(), position_);
    position_ += count;
    return count;
  }

  ByteSourcePtr source_;
  std::string ready_;
  std::size_t position_ = 0;
};

class Utf16Recoder final : public Recoder {
 public:
  Utf16Recoder(ByteSourcePtr source, std::endian order)
      : Recoder(std::move(source)), high_byte_(order == std::endian::big ? 0 : 1) {}

 private:
  void recode(std::string_view from, std::string& into) override {
    for (std::size_t i = 0; i + 1 < from.size(); i += 2) {
      const char32_t unit = static_cast<unsigned char>(from[i + high_byte_]) * 256U +
                            static_cast<unsigned char>(from[i + 1 - high_byte_]);
      const char32_t high = std::exchange(high_surrogate_, is_high_surrogate(unit) ? unit : 0);
      if (high != 0 && is_low_surrogate(unit)) {
        append_utf8(into, join_surrogates(high, unit));
        continue;
      }
      if (high != 0) append_utf8(into, replacement_character);
      if (high_surrogate_ == 0) append_utf8(into, unit);
    }
  }

  std::size_t high_byte_;
  char32_t high_surrogate_ = 0;
};

class LoneCarriageReturnRecoder final : public Recoder {
 public:
  using Recoder::Recoder;

 private:
  void recode(std::string_view from, std::string& into) override {
    into = from;
    std::ranges::replace(into, '\r', '\n');
  }
};

/// Drops control sequences: ESC, '[', parameters, and one final letter.
class ColourRecoder final : public Recoder {
 public:
  using Recoder::Recoder;

 private:
  enum class State { text, escape, sequence };

  void recode(std::string_view from, std::string& into) override {
    for (const char c : from) {
      if (state_ == State::escape && c == '[') {
        state_ = State::sequence;
      } else if (state_ == State::sequence && c >= ' ' && c <= '~') {
        if (c >= '@') state_ = State::text;
      } else {
        // Other escapes keep their ESC, for readers that know them.
        if (state_ == State::escape) into += '\x1b';
        state_ = c == '\x1b' ? State::escape : State::text;
        if (state_ == State::text) into += c;
      }
    }
  }

  State state_ = State::text;
};

/// Without a byte order mark, UTF-16 shows as ASCII with a zero beside every character.
std::optional<std::endian> utf16_order(std::string_view start) {
  if (start.starts_with("\xff\xfe")) return std::endian::little;
  if (start.starts_with("\xfe\xff")) return std::endian::big;
  const auto zeros_only_at = [&](std::size_t parity) {
    for (std::size_t i = 0; i < start.size(); ++i) {
      if ((start[i] == '\0') != (i % 2 == parity)) return false;
    }
    return start.size() >= 4;
  };
  if (zeros_only_at(1)) return std::endian::little;
  if (zeros_only_at(0)) return std::endian::big;
  return std::nullopt;
}

/// The length of the UTF-8 sequence that opens `text`, or 0 if it is not valid.
std::size_t utf8_sequence_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return 1;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t code_point = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xC0U) != 0x80) return 0;
    code_point = code_point << 6U | (next & 0x3FU);
  }
  const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  const bool surrogate = is_high_surrogate(code_point) || is_low_surrogate(code_point);
  return code_point < least || code_point > 0x10FFFF || surrogate ? 0 : length;
}

}  // namespace

ByteSourcePtr decoded(ByteSourcePtr source) {
  if (const auto order = utf16_order(source->peek(16))) {
    source = std::make_unique<Utf16Recoder>(std::move(source), *order);
  }
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  while (source->peek(byte_order_mark.size()) == byte_order_mark) source->skip(byte_order_mark.size());

  const std::string_view start = source->peek(decoding_step_bytes);
  const auto has = [&](auto part) { return start.find(part) != std::string_view::npos; };
  if (has('\0')) return source;
  const bool coloured = has("\x1b[");
  if (has('\r') && !has('\n')) source = std::make_unique<LoneCarriageReturnRecoder>(std::move(source));
  if (coloured) source = std::make_unique<ColourRecoder>(std::move(source));
  return source;
}

std::string as_utf8(std::string text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return text;
  std::string valid;
  valid.reserve(text.size());
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = utf8_sequence_length(rest);
    if (length == 0) append_utf8(valid, static_cast<unsigned char>(rest.front()));
    valid += rest.substr(0, length);
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return valid;
}

void append_utf8(std::string& text, char32_t code_point) {
  if (is_high_surrogate(code_point) || is_low_surrogate(code_point)) code_point = replacement_character;
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  const unsigned followers = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xFF80U >> followers | code_point >> (6 * followers));
  for (unsigned i = followers; i-- > 0;) text += static_cast<char>(0x80U | (code_point >> (6 * i) & 0x3FU));
}

}  // namespace ks
