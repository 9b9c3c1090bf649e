#include "engine/sqlite/database.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>

#include "engine/base/descriptor.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sqlite/connection.h"
#include "engine/sqlite/header.h"

namespace ks::sqlite {
namespace {

std::string file_uri(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const char letter : std::filesystem::absolute(path).string()) {
    const auto byte = static_cast<unsigned char>(letter);
    uri += letter == '/' || std::isalnum(byte) != 0 ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

/// On a file system without locks, SQLite would refuse even to read.
std::string locking_option(const std::filesystem::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  const bool has_locks = !file.is_open() || file.lock_range(Descriptor::Lock::shared, 0, 1) !=
                                                Descriptor::LockResult::unsupported;
  return has_locks ? "" : "?nolock=1";
}

bool is_in_log_mode(const std::filesystem::path& path) {
  std::array<char, Header::size> bytes{};
  std::ifstream(path, std::ios::binary).read(bytes.data(), bytes.size());
  const auto header = parse_header({bytes.data(), bytes.size()});
  return header && header->keeps_log;
}

std::vector<std::string> column_texts(Statement rows, int column) {
  std::vector<std::string> texts;
  while (rows.step()) texts.emplace_back(rows.text(column));
  return texts;
}

}  // namespace

Database Database::open_untrusted(const std::filesystem::path& path, std::stop_token stop) {
  std::error_code failure;
  const auto file = std::filesystem::canonical(path, failure);
  const auto size = failure ? 0 : std::filesystem::file_size(file, failure);
  if (failure) throw Error(ErrorKind::bad_input, fmt::format("{}: {}", path.string(), failure.message()));
  const auto log_size = std::filesystem::file_size(file.string() + "-wal", failure);
  const bool has_log = !failure;

  // Even to read, SQLite would make a log beside such a file, and fail where it cannot.
  const bool is_immutable = !has_log && is_in_log_mode(file);
  auto connection =
      std::make_unique<Connection>(file_uri(file) + (is_immutable ? "?immutable=1" : locking_option(file)),
                                   SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, path.string());
  connection->size = size + (has_log ? log_size : 0);
  connection->restrict_to_safe_reading(std::move(stop));
  return Database(std::move(connection));
}

Database Database::open_untrusted_bytes(std::string bytes, std::string name, std::stop_token stop) {
  auto connection = std::make_unique<Connection>(":memory:", SQLITE_OPEN_READWRITE, std::move(name));
  // A database in memory cannot have a log.
  if (bytes.size() >= Header::size) bytes.replace(Header::log_mode_offset, 2, "\1\1");
  connection->size = bytes.size();
  connection->bytes = std::move(bytes);
  const auto size = static_cast<sqlite3_int64>(connection->size);
  connection->check(sqlite3_deserialize(connection->handle.get(), "main",
                                        reinterpret_cast<unsigned char*>(connection->bytes.data()), size,
                                        size, SQLITE_DESERIALIZE_READONLY));
  connection->restrict_to_safe_reading(std::move(stop));
  return Database(std::move(connection));
}

Database Database::open_for_writing(const std::filesystem::path& path, std::string name) {
  return Database(std::make_unique<Connection>(file_uri(path) + locking_option(path),
                                               SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI,
                                               name.empty() ? path.string() : std::move(name)));
}

Database::Database(std::unique_ptr<Connection> connection) : connection_(std::move(connection)) {}
Database::Database(Database&&) noexcept = default;
Database& Database::operator=(Database&&) noexcept = default;
Database::~Database() = default;

const std::string& Database::name() const {
  return connection_->name;
}

std::uint64_t Database::size_at_opening() const {
  return connection_->size;
}

Statement Database::prepare(std::string_view sql) const {
  return {*connection_, sql};
}

void Database::execute(const std::string& sql) {
  connection_->check(sqlite3_exec(connection_->handle.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::integer(std::string_view sql) const {
  Statement rows = prepare(sql);
  return rows.step() ? rows.integer(0) : 0;
}

std::string Database::text(std::string_view sql) const {
  Statement rows = prepare(sql);
  return rows.step() ? std::string(rows.text(0)) : std::string();
}

std::vector<std::string> Database::tables() const {
  return column_texts(prepare("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"), 0);
}

bool Database::has_table(std::string_view table) const {
  return std::ranges::any_of(tables(),
                             [&](const std::string& name) { return equals_ignoring_case(name, table); });
}

std::vector<std::string> Database::columns(std::string_view table) const {
  return column_texts(prepare(fmt::format("PRAGMA table_info({})", quote_identifier(table))), 1);
}

Transaction::Transaction(Database& database) : database_(&database) {
  database.execute("BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
  if (database_ == nullptr) return;
  try {
    database_->execute("ROLLBACK");
  } catch (const Error&) {
    // After a full disk or an I/O error, SQLite has rolled back by itself.
  }
}

void Transaction::commit() {
  database_->execute("COMMIT");
  database_ = nullptr;
}

std::string quote_identifier(std::string_view name) {
  std::string quoted = "\"";
  for (const char letter : name) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace ks::sqlite
