#include "ui/panes/template_pane.h"

#include "core/prompt/library.h"
#include "ui/editors/find_bar.h"
#include "ui/editors/template_editor.h"
#include "ui/widgets/actions.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QScopedValueRollback>
#include <QToolButton>

namespace pal::ui {
namespace {

QString fileFilter() {
    return TemplatePane::tr("Templates (*.pal *.txt *.md);;All files (*)");
}

} // namespace

TemplatePane::TemplatePane(Session& session)
    : Pane(tr("Template")), m_document(session.document), m_editor(new TemplateEditor),
      m_findBar(new FindBar(m_editor)) {
    subtitle()->setObjectName("templateTitle");
    setFocusProxy(m_editor);
    addFileActions();
    body()->addWidget(m_fileMessage);
    body()->addWidget(m_editor, 1);
    // Below the text, so that it does not move the line being typed.
    body()->addWidget(m_syntaxMessage);
    body()->addWidget(m_findBar);

    connect(m_editor, &QsciScintilla::textChanged, this, [this] {
        if (!m_loading) {
            m_document.edit(m_editor->text());
        }
    });
    connect(&m_document, &TemplateDocument::loaded, this, [this] {
        const QScopedValueRollback loading(m_loading, true);
        m_editor->load(m_document.text());
        m_fileMessage->clear();
    });
    connect(&m_document, &TemplateDocument::revised, this, [this] {
        const QScopedValueRollback loading(m_loading, true);
        m_editor->revise(m_document.text());
    });
    connect(&m_document, &TemplateDocument::changed, this, &TemplatePane::showTitle);
    connect(&m_document, &TemplateDocument::analysed, this, &TemplatePane::showAnalysis);

    // Half-typed settings are often broken, so a complaint waits for a pause.
    m_complaintDelay.setSingleShot(true);
    m_complaintDelay.setInterval(600);
    connect(&m_complaintDelay, &QTimer::timeout, this, &TemplatePane::complain);
    connect(&session, &Session::templateRefused, this, [this] {
        complain();
        m_editor->goToLine(m_editor->errorLine());
    });
}

void TemplatePane::addFileActions() {
    auto* shipped = new QMenu(tr("Open &Built-in Template"), this);
    for (const QString& name : shippedTemplateNames()) {
        const QString description = loadTemplate(name).value_or(Template()).description;
        QAction* action = makeAction(this, {"", name + '\t' + description}, [this, name] { open(name); });
        action->setObjectName("template:" + name);
        shipped->addAction(action);
    }
    QAction* create = makeAction(this, {"new", tr("&New Template"), "file-earmark-plus", {QKeySequence::New}}, [this] {
        if (mayReplace()) {
            m_document.startNew();
        }
    });
    QAction* openFile = makeAction(this, {"open", tr("&Open Template…"), "folder2-open", {QKeySequence::Open}}, [this] {
        const QString folder = m_document.hasFile() ? QFileInfo(m_document.origin()).path() : QString();
        if (const QString path = QFileDialog::getOpenFileName(this, tr("Open Template"), folder, fileFilter());
            !path.isEmpty()) {
            open(path);
        }
    });
    QAction* saveFile =
        makeAction(this, {"save", tr("&Save Template"), "save", {QKeySequence::Save}}, [this] { save(false); });
    QAction* saveAs = makeAction(this, {"saveAs", tr("Save Template &As…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
                                 [this] { save(true); });
    m_fileActions = {create, openFile, shipped->menuAction(), nullptr, saveFile, saveAs};

    auto* builtIn = new QToolButton;
    builtIn->setText(tr("Built-in"));
    builtIn->setAutoRaise(true);
    builtIn->setMenu(shipped);
    builtIn->setPopupMode(QToolButton::InstantPopup);
    header()->addWidget(builtIn);
    for (QAction* action : {create, openFile, saveFile}) {
        header()->addWidget(buttonFor(action));
    }
}

void TemplatePane::showTitle() {
    subtitle()->setText(m_document.isModified() ? tr("%1 (edited)").arg(m_document.title()) : m_document.title());
}

void TemplatePane::showAnalysis() {
    const auto& [parsed, outline] = m_document.analysis();
    m_editor->showOutline(outline, QStringList("question") + (parsed ? parsed->inputs : QStringList()));
    if (parsed) {
        m_syntaxMessage->clear();
        m_editor->markError(0);
    } else {
        m_complaintDelay.start();
    }
}

void TemplatePane::complain() {
    if (const Result<Template>& parsed = m_document.analysis().parsed; !parsed) {
        const auto& [message, line] = parsed.error();
        m_editor->markError(line);
        m_syntaxMessage->say(MessageBar::Kind::Problem, line > 0 ? tr("Line %1: %2").arg(line).arg(message) : message);
    }
}

void TemplatePane::open(const QString& nameOrPath) {
    if (mayReplace()) {
        if (const Result<> opened = m_document.open(nameOrPath); !opened) {
            m_fileMessage->say(MessageBar::Kind::Problem, opened.error().message);
        }
    }
}

bool TemplatePane::mayReplace() {
    if (!m_document.isModified()) {
        return true;
    }
    QMessageBox question(QMessageBox::Question, tr("Unsaved Template"),
                         tr("Save your changes to “%1” first?").arg(m_document.title()),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    const int choice = question.exec();
    return choice == QMessageBox::Discard || (choice == QMessageBox::Save && save(false));
}

bool TemplatePane::save(bool askWhere) {
    QString path = m_document.origin();
    if (askWhere || !m_document.hasFile()) {
        QFileDialog dialog(this, tr("Save Template"), m_document.hasFile() ? path : m_document.title() + ".pal",
                           fileFilter());
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix("pal");
        if (dialog.exec() != QDialog::Accepted) {
            return false;
        }
        path = dialog.selectedFiles().value(0);
    } else if (m_document.fileHasChanged()) {
        m_fileMessage->say(
            MessageBar::Kind::Problem, tr("Not saved: another program has changed this file."),
            {{tr("Overwrite"), [this, path] { saveTo(path); }}, {tr("Save As…"), [this] { save(true); }}});
        return false;
    }
    return saveTo(path);
}

bool TemplatePane::saveTo(const QString& path) {
    const Result<> saved = m_document.saveAs(path);
    if (saved) {
        m_fileMessage->clear();
    } else {
        m_fileMessage->say(
            MessageBar::Kind::Problem,
            tr("%1 Your text is still here, and any earlier file is unchanged.").arg(saved.error().message),
            {{tr("Save As…"), [this] { save(true); }}});
    }
    return saved.has_value();
}

} // namespace pal::ui
