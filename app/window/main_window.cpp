#include "app/window/main_window.h"

#include <QClipboard>
#include <QCloseEvent>
#include <QGuiApplication>
#include <QLineEdit>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QTimer>
#include <QVBoxLayout>

#include "app/window/common/task_strip.h"
#include "app/window/files/device_dialog.h"
#include "app/window/help_dialogs.h"
#include "app/window/menus.h"
#include "app/window/run/run_panel.h"
#include "app/window/shortcut_priority.h"
#include "app/window/status_bar.h"
#include "app/window/workspace/filter_box.h"
#include "app/window/workspace/filter_remark.h"
#include "app/window/workspace/results_table.h"
#include "app/window/workspace/warnings_panel.h"
#include "app/window/workspace/welcome_page.h"
#include "app/window/workspace/workspace.h"
#include "engine/analysis/throughput/roofs.h"
#include "widgets/view_list.h"

namespace ks {
namespace {

/// In a narrower window, an opened file needs the run panel's room.
constexpr int width_with_room_for_panel = 1500;
constexpr int height_with_room_for_table = 800;

}  // namespace

MainWindow::MainWindow()
    : notices_(new NoticeArea),
      workspace_(new Workspace(session_)),
      welcome_(new WelcomePage(actions_, recent_)),
      run_panel_(new RunPanel(monitor_)),
      status_(new StatusBar(session_, monitor_)),
      filter_box_(make_filter_box(session_.document())),
      filter_remark_(new FilterRemark(session_.document())),
      columns_(new QSplitter),
      pages_(new QStackedWidget) {
  lay_out();
  connect_files();
  connect_runs();
  connect_views();
  prefer_window_shortcuts(*this);
  restore_layout();
  reflect_session();
  // With the focus in a text field, Ctrl+V would go there.
  pages_->setFocus();
  recovery_.offer();
}

// The widgets refer to the members, and would otherwise outlive them.
MainWindow::~MainWindow() {
  delete takeCentralWidget();
  delete filter_box_;
  delete filter_remark_;
  delete status_;
}

void MainWindow::lay_out() {
  pages_->addWidget(welcome_);
  pages_->addWidget(workspace_);
  auto* right = new QWidget;
  auto* stack = new QVBoxLayout(right);
  stack->setContentsMargins({});
  stack->setSpacing(0);
  stack->addWidget(notices_);
  stack->addWidget(make_task_strip(loader_.task(), "loading"));
  stack->addWidget(make_task_strip(saver_.task(), "saving"));
  stack->addWidget(make_task_strip(exporter_.task(), "exporting"));
  stack->addWidget(pages_, 1);
  columns_->addWidget(run_panel_);
  columns_->addWidget(right);
  columns_->setChildrenCollapsible(false);
  columns_->setStretchFactor(1, 1);
  setCentralWidget(columns_);
  setStatusBar(status_);
  add_menus(*this, actions_, recent_, [this](const auto& file) { open({.files = {file}}); });
  add_tool_bar(*this, actions_, filter_box_, filter_remark_);
  workspace_->add_toggles({actions_.timeline_below, actions_.details});
}

void MainWindow::connect_files() {
  const auto on = [this](QAction* action, auto slot) { connect(action, &QAction::triggered, this, slot); };
  on(actions_.open, [this] { loader_.choose_and_open(); });
  on(actions_.open_folder, [this] { loader_.choose_and_open_folder(); });
  on(actions_.open_demo, [this] { open({.files = {demo_recording()}}); });
  on(actions_.explain_demo, [this] { open({.files = {demo_recording()}, .leads_with_why = true}); });
  on(actions_.add, [this] { loader_.choose_and_add(); });
  on(actions_.compare, [this] { loader_.choose_and_compare(); });
  on(actions_.reload, [this] { loader_.reload(session_.source().options); });
  on(actions_.paste, [this] { loader_.open_content(QGuiApplication::clipboard()->mimeData()); });
  on(actions_.paste_and_add, [this] { loader_.add_content(QGuiApplication::clipboard()->mimeData()); });
  on(actions_.columns, [this] { loader_.choose_columns(); });
  on(actions_.device, [this] { edit_device(*this, session_); });
  on(actions_.save, [this] { saver_.save(); });
  on(actions_.save_as, [this] { saver_.save_as(); });
  on(actions_.export_view, [this] { exporter_.choose_and_export_view(); });
  on(actions_.export_results, [this] { exporter_.choose_and_export_results(); });
  on(actions_.report, [this] { exporter_.choose_and_write_report(); });
  on(actions_.copy_image, [this] { exporter_.copy_view(ExportFormat::png); });
  on(actions_.copy_markdown, [this] { exporter_.copy_view(ExportFormat::markdown); });
  on(actions_.copy_command, [this] { exporter_.copy_command(ExportFormat::png); });
  on(actions_.close, [this] { guard_.confirm([this] { session_.close(); }); });
  on(actions_.quit, [this] { close(); });

  connect(welcome_, &WelcomePage::recent_chosen, this, [this](const auto& file) { open({.files = {file}}); });
  connect(&workspace_->details().warnings(), &WarningsPanel::reload_requested, &loader_, &Loader::reload);
  connect(&workspace_->details().warnings(), &WarningsPanel::failed, notices_, &NoticeArea::post_error);
  connect(&loader_, &Loader::opened, this, &MainWindow::show_opened);
  connect(&loader_, &Loader::sketched, this, [this](std::shared_ptr<const TimelineSketch> sketch) {
    pages_->setCurrentWidget(workspace_);
    workspace_->begin_preview(std::move(sketch));
  });
  connect(&loader_.task(), &SlowTask::ended, this, [this] {
    workspace_->end_preview();
    reflect_session();
  });
  connect(&loader_, &Loader::failed, notices_, &NoticeArea::post_error);
  connect(&recovery_, &Recovery::recovered, this, [this] { show_opened(true); });
  connect(&saver_, &Saver::about_to_save, this, [this] { form_keeper_.record(); });
  connect(&saver_, &Saver::saved, &recent_, &RecentFiles::add);
  connect(&saver_, &Saver::saved, status_, &StatusBar::say_written);
  connect(&saver_.task(), &SlowTask::started, notices_, &NoticeArea::dismiss_error);
  connect(&saver_.task(), &SlowTask::failed, notices_, &NoticeArea::post_error);
  connect(&exporter_.task(), &SlowTask::started, notices_, &NoticeArea::dismiss_error);
  connect(&exporter_, &Exporter::written, status_, &StatusBar::say_written);
  connect(&exporter_, &Exporter::copied, status_, &StatusBar::say_copied);
  connect(&exporter_, &Exporter::failed, notices_, &NoticeArea::post_error);
  connect(&session_, &Session::changed, this, &MainWindow::reflect_session);
}

void MainWindow::connect_runs() {
  const auto on = [this](QAction* action, auto slot) { connect(action, &QAction::triggered, this, slot); };
  on(actions_.run, [this] { run_panel_->run(); });
  on(actions_.watch, [this] { run_panel_->watch(); });
  on(actions_.stop, [this] { monitor_.stop(); });
  on(actions_.compare_builds, [this] { apply_remedy(Remedy::run_comparison); });
  on(actions_.record, [this] { launcher_.choose_and_record(); });
  on(actions_.resume, [this] { launcher_.resume(); });

  connect(run_panel_, &RunPanel::run_requested, &launcher_, &RunLauncher::measure);
  connect(run_panel_, &RunPanel::failed, notices_, &NoticeArea::post_error);
  connect(run_panel_, &RunPanel::copied, status_, &StatusBar::say_copied);
  connect(workspace_, &Workspace::refinement_requested, &launcher_, &RunLauncher::refine);
  connect(&launcher_, &RunLauncher::failed, notices_, &NoticeArea::post_error);
  connect(&launcher_, &RunLauncher::launched, this,
          [this](const QString& view_name) { show_new_document(view_name.toStdString(), true); });
  connect(&monitor_, &RunMonitor::started, this, [this] { actions_.run_panel->setChecked(true); });
  connect(&monitor_, &RunMonitor::noticed, &workspace_->details(), &DetailsTabs::log);
  connect(&run_notices_, &RunNotices::log_requested, this,
          [this] { workspace_->show_details(DetailsTabs::Page::log); });
}

void MainWindow::connect_views() {
  for (std::size_t i = 0; i < actions_.views.size(); ++i) {
    connect(actions_.views[i], &QAction::triggered, this, [this, i] {
      workspace_->show_view(view_list()[i].name);
      workspace_->current_view()->setFocus();
    });
  }
  connect(actions_.filter, &QAction::triggered, this, [this] {
    filter_box_->setFocus();
    filter_box_->selectAll();
  });
  connect(actions_.select_none, &QAction::triggered, this, [this] { session_.document().select({}); });
  connect(actions_.run_panel, &QAction::toggled, run_panel_, &QWidget::setVisible);
  connect(actions_.timeline_below, &QAction::triggered, workspace_, &Workspace::want_timeline_below);
  connect(actions_.details, &QAction::triggered, workspace_, &Workspace::want_details);
  connect(actions_.shortcuts, &QAction::triggered, this, [this] { show_shortcuts(*this); });
  connect(actions_.about, &QAction::triggered, this, [this] { show_about(*this); });
  connect(workspace_, &Workspace::panes_granted, this, [this](bool has_timeline, bool has_details) {
    actions_.timeline_below->setChecked(has_timeline);
    actions_.details->setChecked(has_details);
  });
  connect(workspace_, &Workspace::remedy_requested, this, &MainWindow::apply_remedy);
  connect(&workspace_->details().results(), &ResultsTable::copied, status_, &StatusBar::say_copied);
  connect(&session_.document(), &Document::replaced, this, [this] { notices_->dismiss(warnings_topic); });
}

void MainWindow::show_opened(bool is_new) {
  const Source& source = session_.source();
  if (source.is_plain_collection() && source.files.size() == 1) recent_.add(source.files.front());
  if (is_new) {
    form_keeper_.restore();
    show_new_document(leading_view_name(session_.document()), false);
    if (source.leads_with_why) workspace_->show_why();
    if (width() < width_with_room_for_panel) actions_.run_panel->setChecked(false);
  }
  if (session_.data().warnings.empty()) return;
  notices_->post(warnings_notice(session_.data().warnings,
                                 [this] { workspace_->show_details(DetailsTabs::Page::warnings); }));
}

void MainWindow::show_new_document(std::string_view view_name, bool is_run) {
  workspace_->show_view(view_name);
  workspace_->show_details(DetailsTabs::Page::results);
  // The timeline has no measurements to list, and the diff view has a table of its own.
  const bool has_room = height() >= height_with_room_for_table;
  const bool lists_builds = view_name == "history" || view_name == "ranking";
  workspace_->want_details(view_name != "timeline" && !lists_builds &&
                           (is_run || (has_room && view_name != "diff" && view_name != "waterfall")));
  if (lists_builds) workspace_->want_timeline_below(false);
  workspace_->current_view()->setFocus();
}

void MainWindow::apply_remedy(Remedy remedy) {
  switch (remedy) {
    case Remedy::open_file: loader_.choose_and_open(); break;
    case Remedy::describe_device: actions_.device->trigger(); break;
    case Remedy::clear_filter: session_.document().set_filter({}); break;
    case Remedy::run_sweep:
      // With the panel already in sight, showing it again would seem to do nothing.
      actions_.run_panel->isChecked() ? run_panel_->run() : actions_.run_panel->setChecked(true);
      break;
    case Remedy::run_roofline: run_panel_->run_only(roofline_workload); break;
    case Remedy::run_comparison:
      actions_.run_panel->setChecked(true);
      run_panel_->show_comparison();
      break;
  }
}

void MainWindow::reflect_session() {
  const bool is_open = !session_.title().isEmpty();
  pages_->setCurrentIndex(is_open ? 1 : 0);
  const QString mark = session_.has_unsaved_results() ? " (not saved)" : "";
  setWindowTitle(is_open ? session_.title() + mark + " — KernelScope" : "KernelScope");

  actions_.enable_for(session_);
  filter_box_->setEnabled(is_open);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  const auto close_again = [this] { QTimer::singleShot(0, this, &QWidget::close); };
  for (SlowTask* writing : {&saver_.task(), &exporter_.task()}) {
    if (!writing->is_busy()) continue;
    writing->after_success(close_again);
    event->ignore();
    return;
  }
  if (guard_.has_something_to_lose()) {
    event->ignore();
    guard_.confirm([this, close_again] {
      session_.close();
      close_again();
    });
    return;
  }
  save_layout();
  session_.close();
}

void MainWindow::save_layout() const {
  QSettings settings;
  settings.setValue("layout/window", saveGeometry());
  settings.setValue("layout/columns", columns_->saveState());
  workspace_->save_layout(settings);
}

void MainWindow::restore_layout() {
  const QSettings settings;
  if (!restoreGeometry(settings.value("layout/window").toByteArray())) {
    resize(QSize(1560, 1000).boundedTo(screen()->availableSize() * 0.92));
  }
  if (!columns_->restoreState(settings.value("layout/columns").toByteArray()))
    columns_->setSizes({1, 10'000});
  workspace_->restore_layout(settings);
}

}  // namespace ks
