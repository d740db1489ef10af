#include "ui/main_window.h"

#include "ui/menus.h"
#include "ui/panes/question_pane.h"
#include "ui/panes/run_bar.h"
#include "ui/panes/template_pane.h"
#include "ui/solve_page.h"

#include <QCloseEvent>
#include <QMessageBox>
#include <QProgressBar>
#include <QScreen>
#include <QStatusBar>

namespace pal::ui {

MainWindow::MainWindow() : m_settings(homeFolder() + "/window.ini", QSettings::IniFormat) {
    m_session.sandbox.warmUp();
    const QString theme = m_settings.value("theme").toString();
    applyTheme(theme == "dark" ? Theme::Dark : theme == "light" ? Theme::Light : Theme::System);
    setWindowTitle(tr("PAL Workbench"));
    setWindowIcon(icon("braces", Colour::Accent));

    m_page = new SolvePage(m_session);
    auto* storageMessage = new MessageBar("storageMessage");
    m_page->layout()->addWidget(storageMessage);
    connect(&m_keeper, &WorkspaceKeeper::failed, storageMessage,
            [storageMessage](const QString& message) { storageMessage->say(MessageBar::Kind::Problem, message); });
    connect(&m_keeper, &WorkspaceKeeper::recovered, storageMessage, &MessageBar::clear);
    setCentralWidget(m_page);
    buildMenus(*this, m_session, *m_page, m_settings);
    buildStatusBar();

    if (!restoreGeometry(m_settings.value("geometry").toByteArray())) {
        constexpr int titleBar = 32;
        resize(QSize(1500, 900).boundedTo(screen()->availableSize() - QSize(0, titleBar)));
    }
    m_page->restoreLayout(m_settings);
    if (m_keeper.restore()) {
        m_page->runBar->introduceExample();
    }
    m_page->questionPane->setFocus();
}

MainWindow::~MainWindow() {
    // The panes observe the session, so they go first.
    delete m_page;
}

void MainWindow::buildStatusBar() {
    auto* status = new ElidedLabel;
    status->setObjectName("status");
    status->setIndent(gap);
    auto* busy = new QProgressBar;
    busy->setRange(0, 0);
    busy->setFixedSize(fontMetrics().averageCharWidth() * 16, gap);
    busy->hide();
    statusBar()->addWidget(status, 1);
    statusBar()->addPermanentWidget(busy);
    connect(&m_session.solver, &Solver::statusChanged, status, &QLabel::setText);
    connect(&m_session.solver, &Solver::busyChanged, busy,
            [this, busy] { busy->setVisible(m_session.solver.isBusy()); });
}

void MainWindow::openTemplate(const QString& nameOrPath) {
    m_page->templatePane->open(nameOrPath);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_keeper.keepsForNextStart() && !m_page->templatePane->mayReplace()) {
        event->ignore();
        return;
    }
    // Unsaved work comes back at the next start, so there is something to ask only if it cannot be kept.
    if (const Result<> kept = m_keeper.saveNow(); !kept) {
        QMessageBox question(
            QMessageBox::Warning, tr("Quit?"),
            tr("%1\n\nIf you quit now, your question, edits and unsaved template are lost.").arg(kept.error().message),
            QMessageBox::Discard | QMessageBox::Cancel, this);
        question.setTextFormat(Qt::PlainText);
        question.setDefaultButton(QMessageBox::Cancel);
        if (question.exec() != QMessageBox::Discard) {
            event->ignore();
            return;
        }
    }
    m_settings.setValue("geometry", saveGeometry());
    m_page->saveLayout(m_settings);
    m_session.stop();
}

} // namespace pal::ui
