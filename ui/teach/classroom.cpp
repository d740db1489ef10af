#include "ui/teach/classroom.h"

#include "core/base/files.h"
#include "core/teach/handout.h"
#include "ui/panes/steps_pane.h"
#include "ui/solve_page.h"
#include "ui/teach/lesson_dialog.h"
#include "ui/teach/lessons_page.h"
#include "ui/teach/presenter.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QUrl>

namespace pal::ui {

using Kind = MessageBar::Kind;
using View = LessonStep::View;

Classroom::Classroom(Session& session, SolvePage& solvePage, QWidget& stage)
    : QObject(&stage), exportAction(makeAction(&stage, {"exportHandout", tr("&Export as a Web Page…"), "filetype-html"},
                                               [this] { exportHandout(); })),
      addAction(makeAction(&stage,
                           {"addToLesson", tr("&Add to a Lesson…"), "plus-lg", {Qt::CTRL | Qt::SHIFT | Qt::Key_L}},
                           [this] { addToLesson(); })),
      guide(new GuidePane(session)), lessons(new LessonsPage(exportAction)),
      presenter(new Presenter(session, *guide, stage)), messageBar(new MessageBar("classroomMessage")),
      m_session(session), m_solvePage(solvePage) {
    exportAction->setIconText(tr("Export as a web page…"));
    connect(lessons, &LessonsPage::started, guide, &GuidePane::start);
    connect(presenter, &Presenter::wentOn, this, [this] {
        if (lessons->isVisible()) {
            lessons->start();
        }
    });
    connect(guide, &GuidePane::stepShown, this, [this](View view) {
        m_view = view;
        arrangePanes();
        m_solvePage.stepsPane->showView(view);
    });
    connect(guide, &GuidePane::left, this, [this] {
        m_view = View::Steps;
        arrangePanes();
        m_solvePage.stepsPane->showView(m_view);
    });
    connect(guide, &GuidePane::finished, this, [this](bool isAtEnd) {
        emit lessons->wanted();
        if (isAtEnd) {
            lessons->selectNext();
        }
    });
    connect(presenter->presentAction, &QAction::toggled, this, [this](bool isOn) {
        arrangePanes();
        m_solvePage.present(isOn);
    });
}

Classroom::~Classroom() {
    m_export.request_stop();
}

QList<QAction*> Classroom::menuActions() const {
    return presenter->menuActions() << nullptr << lessons->openAction << guide->nextAction << guide->backAction
                                    << guide->leaveAction << nullptr << addAction << exportAction;
}

void Classroom::arrangePanes() {
    using Columns = SolvePage::Columns;
    const bool needsRoom = guide->lesson() || presenter->presentAction->isChecked();
    m_solvePage.showColumns(!needsRoom                 ? Columns::All
                            : m_view == View::Template ? Columns::NoSteps
                                                       : Columns::NoTemplate);
}

Result<LessonStep> Classroom::shownStep() const {
    return m_session.asLessonStep().map([this](LessonStep step) {
        step.view = m_solvePage.stepsPane->view();
        return step;
    });
}

void Classroom::addToLesson() {
    const Result<LessonStep> step = shownStep();
    if (!step) {
        messageBar->say(Kind::Problem, step.error().message);
        return;
    }
    auto* dialog = new LessonDialog(*step, m_lastLesson, m_solvePage.window());
    connect(dialog, &LessonDialog::added, this, [this](const QString& path) {
        m_lastLesson = path;
        messageBar->say(Kind::Note, tr("The step is now in %1, which is plain text.").arg(path),
                        {{tr("Try the lesson"), [this, path] {
                              messageBar->clear();
                              lessons->open(path);
                          }}});
    });
    dialog->open();
}

QCoro::Task<> Classroom::exportHandout() {
    const Result<Lesson> lesson = guide->lesson() ? *guide->lesson()
                                  : lessons->isVisible()
                                      ? lessons->selected()
                                      : shownStep().map([](const LessonStep& step) { return Lesson{.steps = {step}}; });
    if (!lesson) {
        messageBar->say(Kind::Problem, lesson.error().message);
        co_return;
    }
    const QString name = !lesson->title.isEmpty()  ? QString(lesson->title).replace('/', '-')
                         : m_session.isComparing() ? tr("comparison")
                                                   : tr("solution");
    const QString path =
        askWhereToSave(m_solvePage.window(), tr("Export as a Web Page"), name + ".html", tr("Web pages (*.html)"));
    if (path.isEmpty()) {
        co_return;
    }
    std::exchange(m_export, {}).request_stop();
    const std::stop_token stop = m_export.get_token();
    messageBar->say(Kind::Note, tr("Running the programs for the page…"), {{tr("Cancel"), [this] {
                                                                                m_export.request_stop();
                                                                                messageBar->clear();
                                                                            }}});
    const Result<QByteArray> page = co_await handoutOf(*lesson, m_session.sandbox, stop);
    if (stop.stop_requested()) {
        co_return;
    }
    if (const Result<> saved =
            page.and_then([&](const QByteArray& bytes) { return writeFileAtomically(path, bytes); })) {
        messageBar->say(Kind::Note, tr("Saved %1. It needs only a browser, and no network.").arg(path),
                        {{tr("Open it"), [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }}});
    } else {
        messageBar->say(Kind::Problem, saved.error().message);
    }
}

} // namespace pal::ui
