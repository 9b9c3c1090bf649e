// Lets SQLite write to a descriptor. Its own file layer needs a name, and a file with a name is left
// behind by a kill.
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "engine/sqlite/connection.h"
#include "engine/sqlite/database.h"

namespace ks::sqlite {
namespace {

struct PrivateFile : sqlite3_file {
  int descriptor;
};

int descriptor_of(sqlite3_file* file) {
  return static_cast<PrivateFile*>(file)->descriptor;
}

int read_private(sqlite3_file* file, void* into, int size, sqlite3_int64 offset) {
  std::memset(into, 0, size);
  const auto count = ::pread(descriptor_of(file), into, size, offset);
  if (count < 0) return SQLITE_IOERR_READ;
  return count == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

int write_private(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
  for (ssize_t done = 0; done < size;) {
    const auto count =
        ::pwrite(descriptor_of(file), static_cast<const char*>(bytes) + done, size - done, offset + done);
    if (count < 0 && errno != EINTR) return errno == ENOSPC ? SQLITE_FULL : SQLITE_IOERR_WRITE;
    if (count > 0) done += count;
  }
  return SQLITE_OK;
}

int truncate_private(sqlite3_file* file, sqlite3_int64 size) {
  return ::ftruncate(descriptor_of(file), size) == 0 ? SQLITE_OK : SQLITE_IOERR_TRUNCATE;
}

int measure_private(sqlite3_file* file, sqlite3_int64* size) {
  struct stat status {};
  if (::fstat(descriptor_of(file), &status) != 0) return SQLITE_IOERR_FSTAT;
  *size = status.st_size;
  return SQLITE_OK;
}

// Nobody else can see the file, so there is nothing to lock. Its owner syncs and closes it.
constexpr sqlite3_io_methods private_file_methods{
    .iVersion = 1,
    .xClose = [](sqlite3_file*) { return SQLITE_OK; },
    .xRead = read_private,
    .xWrite = write_private,
    .xTruncate = truncate_private,
    .xSync = [](sqlite3_file*, int) { return SQLITE_OK; },
    .xFileSize = measure_private,
    .xLock = [](sqlite3_file*, int) { return SQLITE_OK; },
    .xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; },
    .xCheckReservedLock = [](sqlite3_file*, int* is_locked) { return *is_locked = 0; },
    .xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; },
    .xSectorSize = [](sqlite3_file*) { return 4096; },
    .xDeviceCharacteristics = [](sqlite3_file*) { return 0; },
};

/// The file's "name" is the number of its descriptor.
int open_private_file(sqlite3_vfs*, const char* name, sqlite3_file* file, int flags, int* granted) {
  file->pMethods = nullptr;
  if ((flags & SQLITE_OPEN_MAIN_DB) == 0) return SQLITE_CANTOPEN;
  static_cast<PrivateFile*>(file)->descriptor = static_cast<int>(std::strtol(name, nullptr, 10));
  file->pMethods = &private_file_methods;
  if (granted != nullptr) *granted = flags;
  return SQLITE_OK;
}

bool register_private_layer() {
  static sqlite3_vfs layer = *sqlite3_vfs_find(nullptr);
  layer.zName = "kernelscope-private";
  layer.szOsFile = sizeof(PrivateFile);
  layer.xOpen = open_private_file;
  layer.xDelete = [](sqlite3_vfs*, const char*, int) { return SQLITE_OK; };
  layer.xAccess = [](sqlite3_vfs*, const char*, int, int* exists) { return *exists = 0; };
  layer.xFullPathname = [](sqlite3_vfs*, const char* name, int size, char* into) {
    sqlite3_snprintf(size, into, "%s", name);
    return SQLITE_OK;
  };
  return sqlite3_vfs_register(&layer, 0) == SQLITE_OK;
}

}  // namespace

Database Database::open_private(int descriptor, std::string name) {
  [[maybe_unused]] static const bool is_registered = register_private_layer();
  Database database(std::make_unique<Connection>(
      "file:" + std::to_string(descriptor) + "?vfs=kernelscope-private",
      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI, std::move(name)));
  database.execute("PRAGMA journal_mode = OFF; PRAGMA temp_store = MEMORY");
  return database;
}

}  // namespace ks::sqlite
