// The export dialog's fields for how a chart looks. Each writes straight into the view's settings.
#pragma once

#include <QString>
#include <functional>

#include "widgets/view/view.h"

class QFormLayout;

namespace ks {

/// Only those that the view has a use for.
void add_chart_fields(QFormLayout& form, View& view);

/// Gives the field its object name, and the label as its accessible name.
void add_export_field(QFormLayout& form, const QString& label, const char* name, QWidget* field);
void edit_settings(View& view, const std::function<void(ViewSettings&)>& edit);

}  // namespace ks
