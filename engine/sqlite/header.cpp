#include "engine/sqlite/header.h"

namespace ks::sqlite {

std::optional<Header> parse_header(std::string_view bytes) {
  if (bytes.size() < Header::size || !bytes.starts_with(magic)) return std::nullopt;
  const auto big_endian = [&](std::size_t offset, std::size_t size) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(offset, size)) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
  };
  // The largest page size does not fit its field.
  const std::uint32_t page_bytes = big_endian(16, 2);
  return Header{.page_bytes = page_bytes <= 1 ? 65536 : page_bytes,
                .page_count = big_endian(Header::page_count_offset, 4),
                .keeps_log = big_endian(Header::log_mode_offset, 1) == 2,
                .user_version = big_endian(60, 4),
                .application_id = big_endian(68, 4)};
}

}  // namespace ks::sqlite
