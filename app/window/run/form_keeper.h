// Saves the run form with the data, and brings it back when the file is opened.
#pragma once

#include "app/window/run/run_form.h"

namespace ks {

class Document;
class NoticeArea;
class RunPanel;

/// A form can name any command, and Run asks no questions. So a form that names code waits for the user's
/// consent, unless this user saved it. One whose workloads must be run to learn their axes always waits.
class FormKeeper {
 public:
  FormKeeper(Document& document, RunPanel& panel, NoticeArea& notices);

  /// Puts the form into the document's settings. Call before saving.
  void record();
  /// Call once a file is open. One without a form leaves the panel as it is.
  void restore();

 private:
  void offer(const RunForm& form);

  Document& document_;
  RunPanel& panel_;
  NoticeArea& notices_;
  RunForm untouched_;
  /// Whether the document's form still waits for consent.
  bool is_offered_ = false;
};

}  // namespace ks
