#include "widgets/timeline/timeline_search.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <algorithm>

#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

QToolButton* search_step_button(Qt::ArrowType arrow, const char* object_name, const QString& name,
                                const QString& keys) {
  auto* button = new QToolButton;
  button->setObjectName(object_name);
  button->setArrowType(arrow);
  button->setAutoRaise(true);
  button->setAccessibleName(name);
  button->setToolTip(name + " (" + keys + ")");
  return button;
}

}  // namespace

TimelineSearch::TimelineSearch(TimelineSource& source, TimelineCanvas& canvas, QWidget& view)
    : source_(source),
      canvas_(canvas),
      field_(new QLineEdit),
      previous_(search_step_button(Qt::LeftArrow, "timeline_previous", "Previous match", "Shift+Enter")),
      next_(search_step_button(Qt::RightArrow, "timeline_next", "Next match", "Enter")),
      position_(new QLabel),
      job_(
          view, [this] { return prepare(); }, [this](Result result) { apply(std::move(result)); }) {
  field_->setObjectName("timeline_search");
  field_->setAccessibleName("Search the timeline");
  field_->setPlaceholderText("Find a kernel  ( / )");
  field_->setClearButtonEnabled(true);
  field_->setMaximumWidth(260);
  field_->installEventFilter(this);
  position_->setObjectName("timeline_position");
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(2);
  row->addWidget(field_, 100);
  for (QWidget* widget : std::initializer_list<QWidget*>{previous_, next_, position_}) row->addWidget(widget);
  row->addStretch(1);

  Document& document = source.document();
  connect(field_, &QLineEdit::textChanged, this, &TimelineSearch::request);
  connect(previous_, &QToolButton::clicked, this, [this] { step(-1); });
  connect(next_, &QToolButton::clicked, this, [this] { step(1); });
  connect(&document, &Document::filter_changed, this, &TimelineSearch::request);
  connect(&document, &Document::selection_changed, this, &TimelineSearch::follow_selection);
  connect(&source, &TimelineSource::cleared, this, [this] {
    test_.reset();
    request();
  });
  connect(&document, &Document::appended, this, [this] {
    if (test_) test_->extend(source_.document().data());
    if (has_question()) job_.request_throttled();
  });
  follow_selection();
}

bool TimelineSearch::has_question() const {
  return !field_->text().trimmed().isEmpty() || !source_.document().selection().measurements.empty();
}

void TimelineSearch::request() {
  is_answered_ = false;
  job_.request();
}

void TimelineSearch::follow_selection() {
  const Selection& selection = source_.document().selection();
  // A selection with a dispatch was made on the timeline, where it is in view already.
  must_reveal_selection_ = !selection.dispatch && !selection.measurements.empty();
  const auto& includes = canvas_.scene().highlight.includes;
  const bool is_among_highlighted =
      selection.dispatch && includes && includes(source_.document().data().dispatches[*selection.dispatch]);
  if (must_reveal_selection_ || (!test_ && !is_among_highlighted)) request();
  show_position();
}

std::function<TimelineSearch::Result(const std::stop_token&)> TimelineSearch::prepare() const {
  if (!has_question()) return [](const std::stop_token&) { return Result(); };
  const Document& document = source_.document();
  return
      [data = document.snapshot(), filter = document.filter(), text = field_->text().trimmed().toStdString(),
       selected = document.selection().measurements](const std::stop_token& stop) {
        Result result;
        if (!selected.empty()) result.of_selection = FoundRows::of_measurements(*data, selected, stop);
        if (text.empty()) return result;
        result.test = std::make_shared<DispatchFilter>(Filter(text), *data);
        result.matches = FoundRows::matching(*data, filter.narrowed(text), stop);
        return result;
      };
}

void TimelineSearch::apply(Result result) {
  const Document& document = source_.document();
  if (must_reveal_selection_ && !result.of_selection.empty()) {
    // The view is kept within the index, which must therefore hold these kernels first.
    source_.settle();
    canvas_.zoom_to(result.of_selection.extent());
    // A sample's range comes before its kernels.
    canvas_.scroll_to_lane_of(result.of_selection[result.of_selection.size() - 1]);
    must_reveal_selection_ = false;
  }
  test_ = std::move(result.test);
  if (test_) {
    test_->extend(document.data());
    canvas_.set_highlight(
        {std::move(result.matches), [test = test_](const Dispatch& row) { return test->passes(row); }});
  } else if (result.of_selection.empty()) {
    canvas_.set_highlight({});
  } else {
    auto ids = document.selection().measurements;
    std::ranges::sort(ids);
    canvas_.set_highlight({std::move(result.of_selection), [ids](const Dispatch& row) {
                             return std::ranges::binary_search(ids, row.measurement);
                           }});
  }
  is_answered_ = true;
  if (waiting_step_ != 0) step(std::exchange(waiting_step_, 0));
  show_position();
}

void TimelineSearch::focus() {
  field_->setFocus();
  field_->selectAll();
}

void TimelineSearch::step(int direction) {
  if (!is_answered_) {
    waiting_step_ = direction;
    return;
  }
  const Scene scene = canvas_.scene();
  const FoundRows& found = scene.highlight.rows;
  if (found.empty()) return;
  std::size_t next = scene.selected_row
                         ? found.count_before_row(scene.table(), *scene.selected_row)
                         : found.count_before_time(scene.table(), direction > 0 ? scene.view.span().begin
                                                                                : scene.view.span().end);
  if (direction < 0) {
    next += found.size() - 1;
  } else if (next < found.size() && found[next] == scene.selected_row) {
    ++next;
  }
  const RowIndex row = found[next % found.size()];
  canvas_.select_row(row);
  canvas_.reveal(row);
}

void TimelineSearch::show_position() {
  const Scene scene = canvas_.scene();
  const FoundRows& found = scene.highlight.rows;
  previous_->setEnabled(!found.empty());
  next_->setEnabled(!found.empty());
  const std::size_t position =
      scene.selected_row ? found.count_before_row(scene.table(), *scene.selected_row) : found.size();
  std::string text = format_count(found.size());
  if (position < found.size() && found[position] == scene.selected_row) {
    text = format_count(position + 1) + " of " + text;
  } else if (test_) {
    text = found.empty() ? "No match" : text + " found";
  }
  if (!test_) text = found.empty() ? "" : text + " in the selected results";
  position_->setText(to_qt(text));
}

bool TimelineSearch::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) return false;
  const auto& key = *static_cast<QKeyEvent*>(event);
  if (key.key() != Qt::Key_Return && key.key() != Qt::Key_Enter && key.key() != Qt::Key_Escape) return false;
  event->accept();
  if (event->type() == QEvent::ShortcutOverride) return true;
  if (key.key() == Qt::Key_Escape) {
    field_->clear();
    canvas_.setFocus();
  } else {
    step(key.modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
  }
  return true;
}

}  // namespace ks
