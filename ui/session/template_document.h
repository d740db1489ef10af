#pragma once

#include "core/prompt/outline.h"
#include "core/prompt/template.h"

#include <QCoroTask>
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

    TemplateDocument();

    [[nodiscard]] const QString& text() const { return m_text; }
    /// A shipped template's name, a file's path, or empty for a new template.
    [[nodiscard]] const QString& origin() const { return m_origin; }
    [[nodiscard]] bool hasFile() const { return m_origin.contains('/'); }
    [[nodiscard]] QString title() const;
    [[nodiscard]] bool isModified() const { return m_text != m_savedText; }
    /// Whether its file no longer holds what was opened or last saved.
    [[nodiscard]] bool fileHasChanged() const;

    /// The present text, parsed now if need be.
    const Result<Template>& parsed();
    /// It may lag a little behind typing.
    [[nodiscard]] const Analysis& analysis() const { return m_analysis; }

    void edit(const QString& text);
    void startNew();
    Result<> open(const QString& nameOrPath);
    /// As open, but unsaved text is kept even if its file has gone.
    Result<> restore(const QString& origin, const std::optional<QString>& unsaved);
    Result<> saveAs(const QString& path);

signals:
    /// The text was replaced, not edited.
    void loaded();
    void changed();
    void analysed();

private:
    void replace(const QString& origin, const QString& savedText, const QString& text);
    void adopt(const QString& text, Analysis analysis);
    QCoro::Task<> analyseInBackground();

    QString m_text;
    QString m_savedText;
    QString m_origin;
    QString m_analysedText;
    Analysis m_analysis;
    QTimer m_pause;
};

} // namespace pal::ui
