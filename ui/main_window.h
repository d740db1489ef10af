#pragma once

#include "ui/session/workspace_keeper.h"

#include <QMainWindow>
#include <QSettings>

namespace pal::ui {

class SolvePage;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    void openTemplate(const QString& nameOrPath);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void buildStatusBar();

    QSettings m_settings;
    Session m_session;
    WorkspaceKeeper m_keeper{m_session};
    SolvePage* m_page = nullptr;
};

} // namespace pal::ui
