// Gives a view's whole height to its chart while the view is too low for a chart and tables.
#pragma once

#include "widgets/view/view.h"

namespace ks {

/// Folds all but the first part of the view's splitter, which the user can still drag open.
void fold_tables_when_low(View& view);

}  // namespace ks
