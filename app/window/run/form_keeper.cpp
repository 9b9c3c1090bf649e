#include "app/window/run/form_keeper.h"

#include <QSettings>
#include <algorithm>
#include <array>

#include "app/window/common/dialogs.h"
#include "app/window/common/notice_area.h"
#include "app/window/run/run_panel.h"
#include "engine/base/digest.h"
#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/catalog/catalog.h"
#include "engine/plan/plan.h"
#include "widgets/controls/qt_text.h"
#include "widgets/document/document.h"

namespace ks {
namespace {

constexpr const char* own_forms_key = "run/saved_forms";
constexpr const char* run_form_topic = "run_form";

void remember_as_own(const std::string& form) {
  constexpr qsizetype most_remembered = 200;
  QSettings settings;
  QStringList digests = settings.value(own_forms_key).toStringList();
  digests.prepend(to_qt(digest_of(form)));
  digests.removeDuplicates();
  settings.setValue(own_forms_key, digests.mid(0, most_remembered));
}

bool is_own_form(const std::string& form) {
  return QSettings().value(own_forms_key).toStringList().contains(to_qt(digest_of(form)));
}

/// A line for each source file, folder, flag and command.
QStringList code_named_by(const RunForm& form) {
  constexpr std::array<std::string_view, 2> harmless_fields{"margin", "hot"};
  const std::vector<WorkloadSource> builtins = builtin_workloads();
  QStringList lines;
  for (const std::string& name : form.workloads) {
    if (std::ranges::count(builtins, name, &WorkloadSource::name) == 0)
      lines << "workload: " + to_qt(printable(name));
  }
  for (const auto& [name, text] : form.fields) {
    if (std::ranges::count(harmless_fields, name) == 0)
      lines << to_qt(printable(name)).replace('_', ' ') + ": " + to_qt(printable(text));
  }
  return lines;
}

bool is_shown_without_running(const RunForm& form) {
  try {
    return can_plan_here({.workloads = form.workloads});
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

FormKeeper::FormKeeper(Document& document, RunPanel& panel, NoticeArea& notices)
    : document_(document), panel_(panel), notices_(notices), untouched_(panel.form()) {
  QObject::connect(&document, &Document::replaced, &notices, [&notices] { notices.dismiss(run_form_topic); });
}

void FormKeeper::record() {
  ViewSettings shared = document_.settings(window_settings);
  const RunForm form = panel_.form();
  // A form that was only offered is not lost, unless another has been filled in since.
  if (form == untouched_ && (shared.run_form.empty() || is_offered_)) return;
  shared.run_form = encode(form);
  remember_as_own(shared.run_form);
  document_.set_settings(window_settings, std::move(shared));
}

void FormKeeper::restore() {
  is_offered_ = false;
  const std::string text = document_.settings(window_settings).run_form;
  if (text.empty()) return;
  try {
    const RunForm form = decode_run_form(text);
    is_offered_ = !code_named_by(form).empty() && !(is_own_form(text) && is_shown_without_running(form));
    is_offered_ ? offer(form) : panel_.show_form(form);
  } catch (const Error& error) {
    notices_.post_error(error.what());
  }
}

void FormKeeper::offer(const RunForm& form) {
  const auto fill_in = [this, form] {
    is_offered_ = false;
    panel_.show_form(form);
  };
  const auto review = [this, fill_in, named = code_named_by(form)] {
    ask(panel_, "Fill in the run form from this file?",
        "It names what follows. Source files may be compiled and started at once, to read their axes.\n\n" +
            named.join('\n'),
        {{"Fill In", "fill_in", fill_in}});
  };
  notices_.post({.topic = run_form_topic,
                 .text = "This file's run form names source files, flags or commands.",
                 .buttons = {{"Restore…", "restore_form", review}}});
}

}  // namespace ks
