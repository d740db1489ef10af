#pragma once

#include "core/prompt/line_edit.h"
#include "core/prompt/outline.h"
#include "core/prompt/template.h"

#include <QCoroTask>
#include <QFileSystemWatcher>
#include <QTimer>

namespace pal::ui {

/// The template being edited: its text, where it came from, and whether it differs from there.
class TemplateDocument : public QObject {
    Q_OBJECT

public:
    struct Analysis {
        Result<Template> parsed;
        QList<TemplatePart> outline;
    };

    /// A text that an earlier solution was made with.
    struct Past {
        QString origin;
        QString text;
    };

    TemplateDocument();

    [[nodiscard]] const QString& text() const { return m_text; }
    /// With the schemas that it names put in, as their files are now.
    [[nodiscard]] Result<QString> textWithSchemas() const;
    /// A shipped template's name, a file's path, or empty for a new template.
    [[nodiscard]] const QString& origin() const { return m_origin; }
    [[nodiscard]] bool hasFile() const { return m_origin.contains('/'); }
    [[nodiscard]] QString title() const;
    [[nodiscard]] bool isModified() const { return m_text != m_savedText; }
    [[nodiscard]] const QString& savedText() const { return m_savedText; }
    /// Whether the last change came from the keyboard.
    [[nodiscard]] bool isBeingTyped() const { return m_isBeingTyped; }
    /// Whether its file no longer holds what was opened or last saved.
    [[nodiscard]] bool fileHasChanged() const;

    /// The present text, parsed now if need be.
    const Result<Template>& parsed();
    /// It may lag a little behind typing.
    [[nodiscard]] const Analysis& analysis() const { return m_analysis; }

    void edit(const QString& text);
    /// A change by a command, which the editor makes as one step that can be undone.
    void revise(const QString& text);
    void revise(const LineEdit& edit) { revise(edited(m_text, edit)); }
    void startNew();
    /// With a text that is saved nowhere yet.
    void startFrom(const QString& text);
    Result<> open(const QString& nameOrPath);
    /// As open, but unsaved text is kept even if its file has gone.
    Result<> restore(const QString& origin, const std::optional<QString>& unsaved,
                     const std::optional<QString>& editedFrom = {});
    Result<> saveAs(const QString& path);
    /// Takes what the file holds now, as a change that can be undone.
    Result<> reload();

    /// Shown, read-only, in place of the text. It is opened instead if that loses nothing.
    void showPast(const QString& origin, const QString& text);
    void leavePast();
    [[nodiscard]] const std::optional<Past>& past() const { return m_past; }

signals:
    /// The text was replaced, not edited.
    void loaded();
    void revised();
    void changed();
    void renamed(const QString& originBefore);
    void pastChanged();
    /// By another program. Text without unsaved changes has been reloaded.
    void fileChanged();
    void fileVanished();
    // For the editor, which holds the undo history and the cursor.
    void undoRequested();
    void redoRequested();
    void lineRequested(int line, bool takeFocus);
    void cursorMoved(int line);
    void analysed();

private:
    void replace(const QString& origin, const QString& savedText, const QString& text);
    void adopt(const QString& text, Analysis analysis);
    QCoro::Task<> analyseInBackground();
    void analyseSoon();
    void watchFile();
    void lookAtFile();

    QString m_text;
    QString m_savedText;
    QString m_origin;
    QString m_analysedText;
    Analysis m_analysis;
    std::optional<Past> m_past;
    bool m_isBeingTyped = false;
    QTimer m_pause;
    QFileSystemWatcher m_watcher;
    QTimer m_fileSettling;
    std::optional<QString> m_seenOnDisk;
};

} // namespace pal::ui
