// Freeing a million small strings takes long enough to see, so the GUI thread leaves it to another.
#pragma once

#include <QThreadPool>
#include <utility>

namespace ks {

/// The value must hold no QObject.
template <class Value>
void free_in_background(Value value) {
  QThreadPool::globalInstance()->start([owned = new Value(std::move(value))] { delete owned; });
}

}  // namespace ks
