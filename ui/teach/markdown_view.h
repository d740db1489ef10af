#pragma once

#include <QTextBrowser>

namespace pal::ui {

/// Markdown from anyone: it obeys no HTML, loads no file, and follows no link.
class MarkdownView : public QTextBrowser {
public:
    MarkdownView(const char* name, const QString& accessibleName);

    /// `heading` is plain text. `sequel` is set apart, and scrolled to.
    void display(const QString& heading, const QString& markdown, const QString& sequel = {});
    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    void fill();

    QString m_heading;
    QString m_markdown;
    QString m_sequel;
};

} // namespace pal::ui
