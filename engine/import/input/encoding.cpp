#include "engine/import/input/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace ks {
namespace {

constexpr std::size_t decoding_step_bytes = std::size_t{64} << 10U;

/// A source that rewrites another piece by piece.
class Recoder final : public ByteSource {
 public:
  /// It may shorten the piece, whose rest then starts the next.
  using Recode = std::function<std::string(std::string_view& piece)>;

  Recoder(ByteSourcePtr source, Recode recode) : source_(std::move(source)), recode_(std::move(recode)) {}

 private:
  std::size_t produce(std::span<char> into) override {
    while (position_ == ready_.size()) {
      std::string_view piece = source_->peek(decoding_step_bytes);
      if (piece.empty()) return 0;
      ready_ = recode_(piece);
      position_ = 0;
      source_->skip(piece.size());
    }
    const std::size_t count = ready_.copy(into.data(), into.size(), position_);
    position_ += count;
    return count;
  }

  ByteSourcePtr source_;
  Recode recode_;
  std::string ready_;
  std::size_t position_ = 0;
};

std::string convert_to_utf8(UConverter* converter, std::string_view bytes, bool is_last) {
  std::u16string units(bytes.size() + 2, u'\0');
  char16_t* written = units.data();
  const char* read = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter, &written, written + units.size(), &read, read + bytes.size(), nullptr,
                 static_cast<UBool>(is_last), &status);
  std::string text;
  return icu::UnicodeString(false, units.data(), static_cast<std::int32_t>(written - units.data()))
      .toUTF8String(text);
}

/// Null unless ICU is sure that it is UTF-16 or UTF-32.
std::shared_ptr<UConverter> wide_converter_for(std::string_view start) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), start.data(), static_cast<std::int32_t>(start.size()), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  if (match == nullptr || ucsdet_getConfidence(match, &status) < 100) return nullptr;
  const std::string name = ucsdet_getName(match, &status);
  if (!name.starts_with("UTF-16") && !name.starts_with("UTF-32")) return nullptr;
  return {ucnv_open(name.c_str(), &status), ucnv_close};
}

void read_as_latin1(const void*, UConverterToUnicodeArgs* arguments, const char* bytes, std::int32_t size,
                    UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  for (const char byte : std::string_view(bytes, size)) {
    const char16_t unit = static_cast<unsigned char>(byte);
    ucnv_cbToUWriteUChars(arguments, &unit, 1, 0, status);
  }
}

/// The length of the escape sequence at the start of `text`. None runs past the end of its line.
std::size_t escape_sequence_length(std::string_view text) {
  const auto skip = [&](std::size_t at, char low, char high) {
    while (at < text.size() && text[at] >= low && text[at] <= high) ++at;
    return at;
  };
  if (text.substr(1).starts_with(']')) {
    const auto end = std::min(text.find_first_of("\a\x1b\n", 1), text.size());
    return text.substr(end).starts_with('\a') ? end + 1 : end;
  }
  const auto last = text.substr(1).starts_with('[') ? skip(2, ' ', '?') : skip(1, ' ', '/');
  return last < text.size() && text[last] >= '0' && text[last] <= '~' ? last + 1 : last;
}

}  // namespace

ByteSourcePtr decoded(ByteSourcePtr source) {
  const auto recode = [&](Recoder::Recode step) {
    source = std::make_unique<Recoder>(std::move(source), std::move(step));
  };
  if (const auto converter = wide_converter_for(source->peek(256)))
    recode([converter](std::string_view& piece) { return convert_to_utf8(converter.get(), piece, false); });
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  while (source->peek(byte_order_mark.size()) == byte_order_mark) source->skip(byte_order_mark.size());

  const std::string_view start = source->peek(decoding_step_bytes);
  const auto has = [&](auto part) { return start.find(part) != std::string_view::npos; };
  if (has('\0')) return source;
  const bool has_escapes = has("\x1b[");
  if (has('\r') && !has('\n')) {
    recode([](std::string_view& piece) {
      std::string text(piece);
      std::ranges::replace(text, '\r', '\n');
      return text;
    });
  }
  if (has_escapes) {
    recode([](std::string_view& piece) {
      // No sequence runs past the end of its line.
      if (const auto end = piece.rfind('\n'); end != std::string_view::npos) piece = piece.substr(0, end + 1);
      return strip_ansi(piece);
    });
  }
  return source;
}

std::string as_utf8(std::string text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return text;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(converter.getAlias(), read_as_latin1, nullptr, nullptr, nullptr, &status);
  return convert_to_utf8(converter.getAlias(), text, true);
}

std::string strip_ansi(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (auto at = text.find('\x1b'); at != std::string_view::npos; at = text.find('\x1b')) {
    plain += text.substr(0, at);
    text.remove_prefix(at + escape_sequence_length(text.substr(at)));
  }
  plain += text;
  return plain;
}

}  // namespace ks
