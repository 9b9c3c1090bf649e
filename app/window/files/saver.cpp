#include "app/window/files/saver.h"

#include <QRegularExpression>

#include "app/window/common/dialogs.h"
#include "app/window/common/path_text.h"
#include "engine/analysis/timeline/sketch.h"
#include "engine/store/store.h"

namespace ks {

Saver::Saver(Session& session, QWidget& window) : session_(session), window_(window) {}

void Saver::save(const std::function<void()>& then) {
  if (session_.saved_file().empty()) {
    save_as(then);
  } else {
    save_to(session_.saved_file(), then);
  }
}

void Saver::save_as(const std::function<void()>& then) {
  choose_destination(window_, "Save As", suggested_file_name(session_), {"KernelScope file (*.kscope)"},
                     [this, then](const std::filesystem::path& file) { save_to(file, then); });
}

void Saver::save_to(const std::filesystem::path& file, const std::function<void()>& then) {
  emit about_to_save();
  task_.start(
      "Saving " + path_text(file.filename()),
      [snapshot = session_.document().snapshot_with_settings(), file](const TaskContext& context) {
        save_dataset(snapshot.to_dataset(), file, context.stop, sketch_for_saving);
        return file;
      },
      [this, then, revision = session_.revision()](const std::filesystem::path& written) {
        session_.mark_saved(written, revision);
        emit saved(written);
        if (then) then();
      });
}

QString suggested_file_name(const Session& session) {
  QString name = session.title().section('.', 0, 0);
  name.replace(QRegularExpression(R"([^\w-]+)", QRegularExpression::UseUnicodePropertiesOption), "-");
  return name.isEmpty() ? "results" : name.left(80);
}

}  // namespace ks
