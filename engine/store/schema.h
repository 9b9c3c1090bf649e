// What makes a database a .kscope file, version 2. docs/file-format.md describes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/sqlite/database.h"

namespace ks::store {

/// "KSCP".
inline constexpr std::int64_t application_id = 0x4B534350;
inline constexpr std::int64_t format_version = 2;
inline constexpr std::size_t most_axes = 1024;

/// Turns an empty database into an empty .kscope file.
void create_schema(sqlite::Database& database);
/// Gives a version 1 file the tables, columns and views of version 2, still unfilled.
std::string version2_additions_sql();

/// Tells a .kscope file by its tables, whatever its header says.
bool has_store_tables(const sqlite::Database& database);

/// Whether these first bytes of a file are those of a .kscope file, but for one letter of SQLite's signature.
bool has_damaged_magic(std::string_view head);

/// Throws unless the two numbers from a database's header are those of a file that this build knows.
void require_known_format(const std::string& name, std::int64_t application, std::int64_t version);

[[noreturn]] void refuse_damaged(const std::string& name, const std::string& what);

}  // namespace ks::store
