#include "app/window/files/recovery.h"

#include <QDateTime>
#include <QFileInfo>
#include <memory>
#include <utility>

#include "app/window/common/dialogs.h"
#include "app/window/common/path_text.h"
#include "engine/store/store.h"

namespace ks {

Recovery::Recovery(Session& session, LossGuard& guard, SlowTask& loading, NoticeArea& notices)
    : session_(session), guard_(guard), loading_(loading), notices_(notices) {}

void Recovery::offer() {
  const auto folders = abandoned_runs();
  if (folders.empty()) return;
  const std::filesystem::path& newest = folders.front();
  QString text = "KernelScope ended before a run of " +
                 QFileInfo(path_text(newest)).lastModified().toString("d MMMM, HH:mm") +
                 " was saved. What it had measured is safe.";
  if (folders.size() > 1) text += QString(" %1 more can be recovered after it.").arg(folders.size() - 1);
  const auto confirm_discard = [this, newest] {
    ask(notices_, "Delete the unsaved run?", "It cannot be recovered afterwards.",
        {{"Delete", "discard", [this, newest] { discard(newest); }}});
  };
  notices_.post(
      {"recovery",
       Notice::Tone::warning,
       text,
       {{"Recover", "recover", [this, newest] { guard_.confirm([this, newest] { recover(newest); }); }},
        {"Delete…", "delete_run", confirm_discard}}});
}

void Recovery::recover(const std::filesystem::path& folder) {
  auto claimed = ScratchRun::claim(folder);
  if (!claimed) {
    notices_.post_error("Another window has taken this run.");
    return;
  }
  const auto scratch = std::make_shared<ScratchRun>(std::move(*claimed));
  loading_.start(
      "Recovering the run",
      [file = scratch->file()](const TaskContext& context) {
        return read_store(file, context.stop, context.progress);
      },
      [this, scratch](Dataset data) {
        session_.open_run(std::move(data), "Recovered run", std::move(*scratch));
        emit recovered();
        offer();
      });
}

void Recovery::discard(const std::filesystem::path& folder) {
  if (auto run = ScratchRun::claim(folder)) run->discard();
  offer();
}

}  // namespace ks
