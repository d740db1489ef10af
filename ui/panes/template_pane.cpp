#include "ui/panes/template_pane.h"

#include "core/solve/spending.h"
#include "ui/authoring/flaw_bar.h"
#include "ui/authoring/header_form.h"
#include "ui/authoring/request_view.h"
#include "ui/authoring/template_files.h"
#include "ui/authoring/versions_dialog.h"
#include "ui/editors/find_bar.h"
#include "ui/editors/template_editor.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"

#include <QFileInfo>
#include <QScopedValueRollback>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace pal::ui {
namespace {

enum Tab : std::uint8_t { TextTab, SettingsTab, RequestTab };

} // namespace

TemplatePane::TemplatePane(Session& session)
    : Pane(tr("Template")), m_session(session), m_document(session.document),
      m_files(new TemplateFiles(m_document, this)),
      m_tabs(makeTabs("templateTabs", {tr("Text"), tr("Settings"), tr("Request")})), m_views(new QStackedWidget),
      m_editor(new TemplateEditor), m_request(new RequestView(session, this)),
      m_flaws(new FlawBar(m_document, session.checks, this)), m_findBar(new FindBar(m_editor)) {
    const auto showing = [this](const char* id, const QString& text, Tab tab) {
        return makeAction(this, {id, text, {}, {Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + int{tab})}}, [this, tab] {
            m_document.leavePast();
            m_tabs->setCurrentIndex(tab);
            m_views->currentWidget()->setFocus();
        });
    };
    m_menuActions = m_flaws->menuActions()
                    << nullptr << showing("showText", tr("Show the Te&xt"), TextTab)
                    << showing("showSettings", tr("Show the &Settings"), SettingsTab)
                    << showing("showRequest", tr("Show the &Request"), RequestTab) << m_request->menuActions()
                    << nullptr
                    << makeAction(this,
                                  {"versions", tr("&Versions…"), "clock-history", {Qt::CTRL | Qt::SHIFT | Qt::Key_H}},
                                  [this] { (new VersionsDialog(m_session, this))->show(); });
    layOut();
    followDocument();

    connect(m_tabs, &QTabBar::currentChanged, m_views, &QStackedWidget::setCurrentIndex);
    connect(m_views, &QStackedWidget::currentChanged, this, [this] { setFocusProxy(m_views->currentWidget()); });
    connect(m_request, &RequestView::attentionNeeded, this, [this] { m_tabs->setCurrentIndex(RequestTab); });
    connect(&session.checks, &TemplateChecks::reported, this,
            [this] { m_editor->showReport(m_session.checks.report()); });
    connect(&session, &Session::templateRefused, this, [this] {
        const Error& error = m_document.parsed().error();
        m_flaws->showError(error);
        m_editor->markError(error.line);
        showLine(error.line, true);
    });
}

void TemplatePane::layOut() {
    subtitle()->setObjectName("templateTitle");
    setFocusProxy(m_editor);
    auto* builtIn = new QToolButton;
    builtIn->setText(tr("Built-in"));
    builtIn->setAutoRaise(true);
    builtIn->setMenu(m_files->shippedMenu());
    builtIn->setPopupMode(QToolButton::InstantPopup);
    header()->addWidget(builtIn);
    for (QAction* action : m_files->buttonActions() + m_menuActions.last(1)) {
        header()->addWidget(buttonFor(action));
    }

    auto* size = new ElidedLabel;
    size->setObjectName("promptSize");
    size->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(&m_session.preview, &RequestPreview::changed, size,
            [this, size] { size->setText(describeSize(m_session.preview.size())); });
    auto* tabBar = new QWidget;
    auto* row = new QHBoxLayout(tabBar);
    row->setContentsMargins(smallGap, smallGap, gap, 0);
    row->addWidget(m_tabs);
    row->addWidget(size, 1);

    m_views->addWidget(m_editor);
    m_views->addWidget(new HeaderForm(m_document));
    m_views->addWidget(m_request);
    body()->addWidget(m_files);
    body()->addWidget(m_pastMessage);
    body()->addWidget(tabBar);
    body()->addWidget(m_views, 1);
    // Below the text, so that it does not move the line being typed.
    body()->addWidget(m_flaws);
    body()->addWidget(m_findBar);
}

void TemplatePane::followDocument() {
    connect(m_editor, &QsciScintilla::textChanged, this, [this] {
        if (!m_loading) {
            m_document.edit(m_editor->text());
        }
    });
    connect(m_editor, &QsciScintilla::cursorPositionChanged, this, [this](int index) {
        m_flaws->followCursor(index + 1);
        emit m_document.cursorMoved(index + 1);
    });
    connect(&m_document, &TemplateDocument::loaded, this, [this] {
        const QScopedValueRollback loading(m_loading, true);
        m_editor->load(m_document.text());
    });
    connect(&m_document, &TemplateDocument::revised, this, [this] {
        const QScopedValueRollback loading(m_loading, true);
        m_editor->revise(m_document.text());
    });
    connect(&m_document, &TemplateDocument::changed, this, &TemplatePane::showTitle);
    connect(&m_document, &TemplateDocument::analysed, this, &TemplatePane::showAnalysis);
    connect(&m_document, &TemplateDocument::pastChanged, this, &TemplatePane::showPast);
    connect(&m_document, &TemplateDocument::lineRequested, this, &TemplatePane::showLine);
    connect(&m_document, &TemplateDocument::undoRequested, this, &TemplatePane::undo);
    connect(&m_document, &TemplateDocument::redoRequested, this, &TemplatePane::redo);
    connect(m_pastMessage, &MessageBar::dismissed, &m_document, &TemplateDocument::leavePast);
}

void TemplatePane::undo() {
    m_editor->undo();
}

void TemplatePane::redo() {
    m_editor->redo();
}

FindBar* TemplatePane::findBar() {
    m_document.leavePast();
    m_tabs->setCurrentIndex(TextTab);
    return m_findBar;
}

void TemplatePane::showTitle() {
    subtitle()->setText(m_document.past()         ? tr("as it was run")
                        : m_document.isModified() ? tr("%1 (edited)").arg(m_document.title())
                                                  : m_document.title());
}

void TemplatePane::showLine(int line, bool takeFocus) {
    if (takeFocus) {
        m_tabs->setCurrentIndex(TextTab);
        m_editor->goToLine(line);
    } else {
        m_editor->scrollTo(line);
    }
}

void TemplatePane::showAnalysis() {
    const auto& [parsed, outline] = m_document.analysis();
    m_editor->showOutline(outline, QStringList("question") + (parsed ? parsed->inputs : QStringList()));
    if (parsed) {
        m_editor->setLanguage(parsed->environment.language);
        m_editor->markError(0);
    }
}

void TemplatePane::showPast() {
    const auto past = m_document.past();
    m_tabs->parentWidget()->setVisible(!past);
    showTitle();
    if (!past) {
        m_pastMessage->clear();
        m_views->setCurrentIndex(m_tabs->currentIndex());
        return;
    }
    if (m_pastEditor == nullptr) {
        m_pastEditor = new TemplateEditor;
        m_pastEditor->setObjectName("pastTemplate");
        m_pastEditor->setReadOnly(true);
        m_views->addWidget(m_pastEditor);
    }
    m_pastEditor->setLanguage(parseTemplate(past->text).value_or(Template()).environment.language);
    m_pastEditor->load(past->text);
    m_pastEditor->showOutline(outlineTemplate(splitLines(past->text)), {"question"});
    m_views->setCurrentWidget(m_pastEditor);
    m_flaws->clear();
    const auto use = [this, past = *past] {
        if (past.origin == m_document.origin() && !past.origin.isEmpty()) {
            m_document.revise(past.text);
        } else if (m_files->mayReplace()) {
            m_document.open(past.origin) ? m_document.revise(past.text) : m_document.startFrom(past.text);
        }
    };
    m_pastMessage->say(MessageBar::Kind::Note,
                       tr("This is %1 as it was for this solution. Your own template is untouched.")
                           .arg(past->origin.isEmpty() ? tr("the template") : QFileInfo(past->origin).fileName()),
                       {{tr("Back to mine"), [this] { m_document.leavePast(); }}, {tr("Edit this one"), use}});
}

} // namespace pal::ui
