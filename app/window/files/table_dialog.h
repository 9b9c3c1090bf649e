// Shows how a source's tables are understood, and lets the user set each column's role and unit, and the
// sides.
#pragma once

#include <functional>

#include "app/window/files/source.h"

class QWidget;

namespace ks {

/// `chosen` gets the source with the user's choices among its options.
void preview_tables(QWidget& window, const Source& source, const std::function<void(const Source&)>& chosen);

}  // namespace ks
