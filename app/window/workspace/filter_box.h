// The field that edits the one filter of all views.
#pragma once

#include "widgets/document/document.h"

class QLineEdit;

namespace ks {

QLineEdit* make_filter_box(Document& document);

}  // namespace ks
