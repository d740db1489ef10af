#include "ui/authoring/template_files.h"

#include "core/base/files.h"
#include "core/prompt/library.h"
#include "ui/authoring/import_dialog.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>

namespace pal::ui {
namespace {

QString templateFilter() {
    return TemplateFiles::tr("Templates (*.pal *.txt *.md);;All files (*)");
}

} // namespace

TemplateFiles::TemplateFiles(TemplateDocument& document, QWidget* owner)
    : MessageBar("templateFileMessage"), m_document(document),
      m_shipped(new QMenu(tr("Open &Built-in Template"), owner)) {
    for (const QString& name : shippedTemplateNames()) {
        const QString description = loadTemplate(name).value_or(Template()).description;
        QAction* action = makeAction(owner, {"", name + '\t' + description}, [this, name] { open(name); });
        action->setObjectName("template:" + name);
        m_shipped->addAction(action);
    }
    QAction* create = makeAction(owner, {"new", tr("&New Template"), "file-earmark-plus", {QKeySequence::New}}, [this] {
        if (mayReplace()) {
            m_document.startNew();
        }
    });
    QAction* openFile = makeAction(owner, {"open", tr("&Open Template…"), "folder2-open", {QKeySequence::Open}},
                                   [this] { browse(tr("Open Template"), templateFilter()); });
    QAction* saveFile =
        makeAction(owner, {"save", tr("&Save Template"), "save", {QKeySequence::Save}}, [this] { save(false); });
    m_buttonActions = {create, openFile, saveFile};
    m_menuActions = {
        create,
        openFile,
        m_shipped->menuAction(),
        nullptr,
        saveFile,
        makeAction(owner, {"saveAs", tr("Save Template &As…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
                   [this] { save(true); }),
        nullptr,
        makeAction(
            owner, {"import", tr("&Import from Prompty, Python or DSPy…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_O}},
            [this] {
                browse(tr("Import"), tr("Prompty files, Python files and saved DSPy programs (*.prompty *.py *.json)"));
            }),
        makeAction(owner, {"exportPrompty", tr("Export as &Prompty…")}, [this] { exportAs(ForeignFormat::Prompty); }),
        makeAction(owner, {"exportText", tr("Export as Plain &Text…")},
                   [this] { exportAs(ForeignFormat::PlainText); })};

    connect(&document, &TemplateDocument::loaded, this, &MessageBar::clear);
    connect(&document, &TemplateDocument::fileChanged, this, &TemplateFiles::tellOfChange);
    connect(&document, &TemplateDocument::fileVanished, this, [this] {
        say(Kind::Problem, tr("This file has been deleted, moved or made unreadable. Its text is still here."),
            {{tr("Save"), [this] { save(false); }}});
    });
}

void TemplateFiles::browse(const QString& title, const QString& filter) {
    const QString folder = m_document.hasFile() ? QFileInfo(m_document.origin()).path() : QString();
    if (const QString path = QFileDialog::getOpenFileName(window(), title, folder, filter); !path.isEmpty()) {
        open(path);
    }
}

void TemplateFiles::open(const QString& nameOrPath) {
    if (isImportable(nameOrPath)) {
        auto* dialog = new ImportDialog(nameOrPath, parentWidget());
        connect(
            dialog, &ImportDialog::chosen, this,
            [this](const QString& text) {
                if (mayReplace()) {
                    m_document.startFrom(text);
                }
            },
            Qt::QueuedConnection);
        dialog->show();
    } else if (mayReplace()) {
        if (const Result<> opened = m_document.open(nameOrPath); !opened) {
            say(Kind::Problem, opened.error().message);
        }
    }
}

bool TemplateFiles::mayReplace() {
    if (!m_document.isModified()) {
        return true;
    }
    QMessageBox question(QMessageBox::Question, tr("Unsaved Template"),
                         tr("Save your changes to “%1” first?").arg(m_document.title()),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window());
    question.setTextFormat(Qt::PlainText);
    const int choice = question.exec();
    return choice == QMessageBox::Discard || (choice == QMessageBox::Save && save(false));
}

QString TemplateFiles::askWhere(const QString& title, const QString& suffix, const QString& filter) {
    const QFileInfo present(m_document.hasFile() ? m_document.origin() : m_document.title());
    return askWhereToSave(window(), title, present.dir().filePath(present.completeBaseName() + '.' + suffix), filter);
}

bool TemplateFiles::save(bool elsewhere) {
    m_document.leavePast();
    if (elsewhere || !m_document.hasFile()) {
        const QString path = askWhere(tr("Save Template"), "pal", templateFilter());
        return !path.isEmpty() && saveTo(path);
    }
    if (m_document.fileHasChanged()) {
        tellOfChange();
        return false;
    }
    return saveTo(m_document.origin());
}

bool TemplateFiles::saveTo(const QString& path) {
    const Result<> saved = m_document.saveAs(path);
    if (saved) {
        clear();
    } else {
        say(Kind::Problem,
            tr("%1 Your text is still here, and any earlier file is unchanged.").arg(saved.error().message),
            {{tr("Save As…"), [this] { save(true); }}});
    }
    return saved.has_value();
}

void TemplateFiles::tellOfChange() {
    if (!m_document.fileHasChanged()) {
        say(Kind::Note, tr("Another program changed this file, so it was reloaded. Undo brings back what it held."));
        return;
    }
    say(Kind::Problem, tr("Another program has changed this file, and your changes here are not saved."),
        {{tr("Reload"),
          [this] {
              const Result<> reloaded = m_document.reload();
              reloaded ? clear() : say(Kind::Problem, reloaded.error().message);
          }},
         {tr("Overwrite"), [this] { saveTo(m_document.origin()); }},
         {tr("Save As…"), [this] { save(true); }}});
}

void TemplateFiles::exportAs(ForeignFormat format) {
    const Result<Converted> exported = exportTemplate(m_document.textWithSchemas().value_or(m_document.text()), format);
    if (!exported) {
        say(Kind::Problem, exported.error().message);
        return;
    }
    const QString path = format == ForeignFormat::Prompty
                             ? askWhere(tr("Export as Prompty"), "prompty", tr("Prompty (*.prompty)"))
                             : askWhere(tr("Export as Plain Text"), "txt", tr("Text (*.txt)"));
    if (path.isEmpty()) {
        return;
    }
    if (const Result<> written = writeFileAtomically(path, exported->text.toUtf8()); !written) {
        say(Kind::Problem, written.error().message);
    } else if (const QString name = QFileInfo(path).fileName(); exported->losses.isEmpty()) {
        say(Kind::Note, tr("Exported all of it to %1.").arg(name));
    } else {
        say(Kind::Note,
            tr("Exported to %1. Not carried over as it was:").arg(name) + "\n• " + exported->losses.join("\n• "));
    }
}

} // namespace pal::ui
