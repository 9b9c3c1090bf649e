#include "app/window/workspace/filter_box.h"

#include <QLineEdit>
#include <QShortcut>
#include <QTimer>

#include "app/window/common/controls.h"
#include "app/window/common/icons.h"
#include "widgets/controls/qt_text.h"

namespace ks {

QLineEdit* make_filter_box(Document& document) {
  QLineEdit* box = line_field("filter", "Filter", "Filter: scan T=I8,I16 Elements>=2^24 -by_key");
  box->setToolTip(
      plain_tooltip("Every word must match. A plain word is looked for in names and values, A,B means "
                    "either, and a leading minus excludes. "
                    "AXIS=A,B and AXIS!=A test an axis, as do <, <=, > and >=. Benchmark, Device, Build and "
                    "Verdict work as axes."));
  box->setClearButtonEnabled(true);
  box->addAction(line_icon("filter"), QLineEdit::LeadingPosition)->setText("Filter");

  // Half-typed words would make the charts flash.
  auto* pause = new QTimer(box);
  pause->setSingleShot(true);
  pause->setInterval(180);
  const auto apply = [box, pause, &document] {
    pause->stop();
    document.set_filter(Filter(box->text().toStdString()));
  };
  QObject::connect(box, &QLineEdit::textChanged, pause, qOverload<>(&QTimer::start));
  QObject::connect(pause, &QTimer::timeout, box, apply);
  QObject::connect(box, &QLineEdit::returnPressed, box, apply);
  QObject::connect(&document, &Document::filter_changed, box, [box, &document] {
    if (const QString text = to_qt(document.filter().text()); text != box->text()) box->setText(text);
  });
  auto* escape = new QShortcut(Qt::Key_Escape, box);
  escape->setContext(Qt::WidgetShortcut);
  QObject::connect(escape, &QShortcut::activated, box, [box, apply] {
    box->clear();
    box->clearFocus();
    apply();
  });
  return box;
}

}  // namespace ks
