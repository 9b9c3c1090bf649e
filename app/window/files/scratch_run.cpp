#include "app/window/files/scratch_run.h"

#include <QDateTime>
#include <QLockFile>
#include <QUuid>
#include <algorithm>
#include <utility>

#include "app/window/common/path_text.h"
#include "engine/base/error.h"
#include "engine/base/locations.h"

namespace ks {
namespace {

std::filesystem::path unsaved_runs_folder() {
  return state_folder() / "unsaved";
}

/// The lock lies beside the folder and is taken first, so that a new folder never looks abandoned.
std::unique_ptr<QLockFile> try_to_lock_run(const std::filesystem::path& folder) {
  auto lock = std::make_unique<QLockFile>(path_text(folder) + ".lock");
  // A lock is stale only when its process is dead, however long the run takes.
  lock->setStaleLockTime(0);
  return lock->tryLock() ? std::move(lock) : nullptr;
}

}  // namespace

ScratchRun::ScratchRun(std::filesystem::path folder, std::unique_ptr<QLockFile> lock)
    : folder_(std::move(folder)), lock_(std::move(lock)) {}

ScratchRun::ScratchRun(ScratchRun&&) noexcept = default;
ScratchRun& ScratchRun::operator=(ScratchRun&&) noexcept = default;
ScratchRun::~ScratchRun() = default;

ScratchRun ScratchRun::create() {
  const QString name = QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss-zzz-") +
                       QUuid::createUuid().toString(QUuid::Id128).left(8);
  const std::filesystem::path folder = unsaved_runs_folder() / to_path(name);
  std::error_code error;
  std::filesystem::create_directories(folder.parent_path(), error);
  auto lock = error ? nullptr : try_to_lock_run(folder);
  if (lock && std::filesystem::create_directory(folder, error)) return {folder, std::move(lock)};
  throw Error(ErrorKind::failed, folder.parent_path().string() + ": cannot keep a run here (" +
                                     (error ? error.message() : "the folder is read-only or full") +
                                     "); set XDG_STATE_HOME to a folder that can be written");
}

std::optional<ScratchRun> ScratchRun::claim(const std::filesystem::path& folder) {
  auto lock = try_to_lock_run(folder);
  std::error_code error;
  if (!lock || !std::filesystem::is_directory(folder, error)) return std::nullopt;
  return ScratchRun(folder, std::move(lock));
}

void ScratchRun::discard() {
  if (!lock_) return;
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
  lock_.reset();
}

std::vector<std::filesystem::path> abandoned_runs() {
  std::vector<std::filesystem::path> folders;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(unsaved_runs_folder(), error)) {
    if (entry.is_directory(error)) folders.push_back(entry.path());
  }
  std::erase_if(folders, [&](const std::filesystem::path& folder) {
    auto run = ScratchRun::claim(folder);
    if (!run) return true;
    if (std::filesystem::exists(run->file(), error)) return false;
    if (!error) run->discard();
    return true;
  });
  std::ranges::sort(folders, std::greater());
  return folders;
}

}  // namespace ks
