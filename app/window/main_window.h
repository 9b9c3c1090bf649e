// Puts the window's parts together and connects them. Each part does its own work.
#pragma once

#include <QMainWindow>

#include "app/window/actions.h"
#include "app/window/files/drop_target.h"
#include "app/window/files/exporter.h"
#include "app/window/files/loader.h"
#include "app/window/files/recent_files.h"
#include "app/window/files/recovery.h"
#include "app/window/files/saver.h"
#include "app/window/run/form_keeper.h"
#include "app/window/run/run_launcher.h"
#include "app/window/run/run_notices.h"

class QLineEdit;
class QSplitter;
class QStackedWidget;

namespace ks {

class RunPanel;
class StatusBar;
class WelcomePage;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  void open(const Source& source) { loader_.open(source); }
  Session& session() { return session_; }

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  void lay_out();
  void connect_files();
  void connect_runs();
  void connect_views();
  void show_opened(bool is_new);
  void show_new_document(std::string_view view_name, bool is_run);
  void apply_remedy(Remedy remedy);
  void reflect_session();
  void save_layout() const;
  void restore_layout();

  Session session_;
  Actions actions_{*this};
  RecentFiles recent_;
  RunMonitor monitor_{session_.document(), this};

  NoticeArea* notices_;
  Workspace* workspace_;
  WelcomePage* welcome_;
  RunPanel* run_panel_;
  StatusBar* status_;
  QLineEdit* filter_box_;
  QWidget* filter_remark_;
  QSplitter* columns_;
  QStackedWidget* pages_;

  FormKeeper form_keeper_{session_.document(), *run_panel_, *notices_};
  Saver saver_{session_, *this};
  LossGuard guard_{session_, monitor_, saver_, *this};
  Loader loader_{session_, guard_, *this};
  DropTarget drop_target_{*this, loader_};
  Exporter exporter_{session_, *workspace_};
  Recovery recovery_{session_, guard_, loader_.task(), *notices_};
  RunLauncher launcher_{session_, monitor_, guard_, loader_.task(), *this};
  RunNotices run_notices_{session_, monitor_, launcher_, *notices_};
};

}  // namespace ks
