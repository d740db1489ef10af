#include "ui/menus.h"

#include "ui/authoring/history_dialog.h"
#include "ui/authoring/template_files.h"
#include "ui/command_palette.h"
#include "ui/datasets/datasets_page.h"
#include "ui/doctor_dialog.h"
#include "ui/editors/find_bar.h"
#include "ui/panes/answer_pane.h"
#include "ui/panes/attempts_pane.h"
#include "ui/panes/examples_pane.h"
#include "ui/panes/program_pane.h"
#include "ui/panes/question_pane.h"
#include "ui/panes/run_bar.h"
#include "ui/panes/steps_pane.h"
#include "ui/panes/template_pane.h"
#include "ui/solve_page.h"
#include "ui/widgets/actions.h"

#include <QActionGroup>
#include <QApplication>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace pal::ui {
namespace {

using Actions = QList<QAction*>;

struct Menus {
    Q_DECLARE_TR_FUNCTIONS(Menus)

public:
    QMainWindow& window;
    Session& session;
    SolvePage& page;
    DatasetsPage& datasets;
    Actions pageActions;
    Actions teaching;
    Actions access;
    QSettings& settings;

    /// Every text widget has slots of these names, and the template's panes have undo and redo.
    [[nodiscard]] QAction* forwarded(const char* slot, const QString& text, QKeySequence::StandardKey key) const {
        return makeAction(&window, {slot, text, {}, {key}}, [slot, &window = window] {
            for (QWidget* part = window.focusWidget(); part != nullptr; part = part->parentWidget()) {
                if (part->metaObject()->indexOfSlot(QByteArray(slot) + "()") >= 0) {
                    QMetaObject::invokeMethod(part, slot);
                    return;
                }
            }
        });
    }

    [[nodiscard]] Actions edit() const {
        const auto findBar = [&window = window, &page = page] {
            return page.programPane->isAncestorOf(window.focusWidget()) ? page.programPane->findBar()
                                                                        : page.templatePane->findBar();
        };
        return {
            forwarded("undo", tr("&Undo"), QKeySequence::Undo),
            forwarded("redo", tr("&Redo"), QKeySequence::Redo),
            nullptr,
            forwarded("cut", tr("Cu&t"), QKeySequence::Cut),
            forwarded("copy", tr("&Copy"), QKeySequence::Copy),
            forwarded("paste", tr("&Paste"), QKeySequence::Paste),
            page.answerPane->copyAction(),
            page.answerPane->resultAction(),
            nullptr,
            makeAction(
                &window, {"find", tr("&Find…"), {}, {QKeySequence::Find}},
                [findBar, &datasets = datasets] { datasets.isVisible() ? datasets.search() : findBar()->open(); }),
            makeAction(&window, {"findNext", tr("Find &Next"), {}, {Qt::Key_F3}}, [findBar] { findBar()->find(true); }),
            makeAction(&window, {"findPrevious", tr("Find Pre&vious"), {}, {Qt::SHIFT | Qt::Key_F3}},
                       [findBar] { findBar()->find(false); })};
    }

    [[nodiscard]] Actions themes() const {
        auto* group = new QActionGroup(&window);
        for (const auto& [id, text, theme] : {std::tuple{"system", tr("S&ystem Theme"), Theme::System},
                                              {"light", tr("&Light Theme"), Theme::Light},
                                              {"dark", tr("&Dark Theme"), Theme::Dark}}) {
            QAction* action =
                group->addAction(makeAction(&window, {id, text}, [&settings = settings, id = id, theme = theme] {
                    applyTheme(theme);
                    settings.setValue("theme", id);
                }));
            action->setCheckable(true);
            action->setChecked(settings.value("theme", "system") == id);
        }
        return group->actions();
    }

    [[nodiscard]] Actions view() const {
        Actions actions;
        for (QWidget* pane : QList<QWidget*>{page.questionPane, page.templatePane, page.programPane, page.stepsPane,
                                             page.attemptsPane, page.examplesPane}) {
            const QKeySequence key(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + actions.size()));
            actions << makeAction(&window, {"goToPane", tr("Go to %1").arg(pane->accessibleName()), {}, {key}},
                                  [pane, showSolve = pageActions.first(), widen = page.widenAction] {
                                      widen->setChecked(widen->isChecked() && pane->isVisible());
                                      showSolve->trigger();
                                      pane->setFocus();
                                  });
        }
        QAction* palette = makeAction(
            &window,
            {"commands", tr("&Command Palette…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_P, Qt::CTRL | Qt::Key_K}},
            [&window = window] { (new CommandPalette(*window.menuBar()))->show(); });
        return Actions{palette, nullptr} << pageActions << nullptr << actions << nullptr << page.widenAction
                                         << page.programPane->viewActions() << nullptr << themes() << nullptr
                                         << makeAction(&window, {"resetLayout", tr("Reset La&yout")},
                                                       [&page = page, &datasets = datasets] {
                                                           page.resetLayout();
                                                           datasets.resetLayout();
                                                       });
    }

    [[nodiscard]] Actions help() const {
        QAction* doctor = makeAction(&window, {"doctor", tr("&Check Set-up…")}, [&page = page, &session = session] {
            (new DoctorDialog(session.sandbox, &page))->show();
        });
        return {doctor, makeAction(&window, {"about", tr("&About PAL Workbench")}, [&window = window] {
                    QMessageBox::about(
                        &window, tr("About PAL Workbench"),
                        tr("PAL Workbench %1\n\nWrite and debug prompts for program-aided language models.\n\n"
                           "Free software under the GNU General Public License, version 3, with no warranty. "
                           "Icons are from Bootstrap Icons (MIT).")
                            .arg(QApplication::applicationVersion()));
                })};
    }

    void build() const {
        QAction* quit = makeAction(&window, {"quit", tr("&Quit"), {}, {Qt::CTRL | Qt::Key_Q}},
                                   [&window = window] { window.close(); });
        QAction* history =
            makeAction(&window, {"history", tr("&History of Solutions…"), "clock-history", {Qt::CTRL | Qt::Key_H}},
                       [&session = session, &page = page] { (new HistoryDialog(session, &page))->show(); });
        QMenuBar* bar = window.menuBar();
        fillMenu(bar->addMenu(tr("&File")), page.templatePane->files().menuActions()
                                                << nullptr << history << nullptr << quit);
        fillMenu(bar->addMenu(tr("&Edit")), edit());
        fillMenu(bar->addMenu(tr("&Template")), Actions{page.answerPane->addExampleAction()}
                                                    << page.examplesPane->menuActions() << nullptr
                                                    << page.templatePane->menuActions());
        fillMenu(bar->addMenu(tr("&Run")), page.runBar->menuActions() << page.programPane->runActions() << nullptr
                                                                      << page.attemptsPane->menuActions() << nullptr
                                                                      << page.runBar->modelSettingsAction() << access);
        fillMenu(bar->addMenu(tr("&Steps")), page.stepsPane->menuActions()
                                                 << nullptr << page.programPane->debugActions());
        fillMenu(bar->addMenu(tr("&Data")), datasets.menuActions());
        fillMenu(bar->addMenu(tr("Tea&ch")), teaching);
        fillMenu(bar->addMenu(tr("&View")), view());
        fillMenu(bar->addMenu(tr("&Help")), help());
    }
};

} // namespace

void buildMenus(QMainWindow& window, Session& session, SolvePage& page, DatasetsPage& datasets,
                const QList<QAction*>& pageActions, const QList<QAction*>& teaching, const QList<QAction*>& access,
                QSettings& settings) {
    Menus{window, session, page, datasets, pageActions, teaching, access, settings}.build();
}

} // namespace pal::ui
