#pragma once

#include <QString>
#include <QTextStream>

namespace pal {

/// Writes an HTML file that fetches nothing. Markup comes only from literals. Every QString is text, and is escaped.
class Page {
public:
    explicit Page(QIODevice& out) : m_out(&out) {}
    explicit Page(QByteArray& out) : m_out(&out) {}

    /// `style` and `script` name resources. No other script can run.
    void begin(const QString& title, const QString& style, const QString& script = {});
    void end();

    Page& operator<<(const char* markup);
    Page& operator<<(const QString& text);
    /// Raw HTML in it stays text, an image is its description, and only links to the web remain links.
    void addMarkdown(const QString& text);

private:
    QTextStream m_out;
};

/// With U+FFFD for each character that XML and HTML do not allow.
QString legalInMarkup(const QString& text);

/// Cut at a length that a page can show, with a note of how much is missing.
QString clipped(const QString& text, qsizetype most = 20'000);

} // namespace pal
