// The field that edits the one filter of all views.
#pragma once

#include "widgets/core/document.h"

class QLineEdit;

namespace ks {

QLineEdit* make_filter_box(Document& document);

}  // namespace ks
