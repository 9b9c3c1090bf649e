// What makes a database a .kscope file, version 1. docs/file-format.md describes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace ks::store {

/// "KSCP".
inline constexpr std::int64_t application_id = 0x4B534350;
inline constexpr std::int64_t format_version = 1;
inline constexpr std::size_t most_axes = 1024;

/// The SQL that turns an empty database into an empty .kscope file.
std::string schema_sql();

/// Throws unless the two numbers from a database's header are those of a file that this build knows.
void require_known_format(const std::string& name, std::int64_t application, std::int64_t version);

[[noreturn]] void refuse_damaged(const std::string& name, const std::string& what);

}  // namespace ks::store
