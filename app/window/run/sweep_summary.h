// The line above the Run button: how many configurations the form describes, or what is wrong with it.
#pragma once

#include <QLabel>
#include <functional>

#include "engine/plan/run_request.h"
#include "widgets/document/background_job.h"

namespace ks {

class SweepSummary : public QLabel {
  Q_OBJECT

 public:
  /// `read_form` may throw an Error, whose words are then shown.
  explicit SweepSummary(std::function<RunRequest()> read_form);

  /// Counts off the GUI thread, since a typed range can ask for a million configurations.
  void refresh() { job_.request(); }

 private:
  void show_text(const QString& text, bool is_problem);
  void recolor();

  bool is_problem_ = false;
  BackgroundJob job_;
};

}  // namespace ks
