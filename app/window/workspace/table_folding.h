// Gives a view's whole height to its chart while there is too little for a chart and tables.
#pragma once

#include <QByteArray>
#include <QObject>

#include "widgets/view/view.h"

class QSplitter;

namespace ks {

/// Folds all but the first part of the view's splitter, which the user can still drag open.
class TableFolder : public QObject {
 public:
  /// The view owns it.
  explicit TableFolder(View& view);

  /// With `has_results_below`, a table that would list the same rows again is folded too.
  void set_needs(int least_height, bool has_results_below);

 protected:
  bool eventFilter(QObject* view, QEvent* event) override;

 private:
  void fold_or_unfold();

  View& view_;
  QSplitter* splitter_;
  int least_height_ = 0;
  bool has_results_below_ = false;
  /// Empty unless folded.
  QByteArray unfolded_;
};

}  // namespace ks
