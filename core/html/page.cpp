#include "core/html/page.h"

#include "core/base/files.h"

#include <QCryptographicHash>
#include <QObject>
#include <QRegularExpression>

namespace pal {
namespace {

QString resource(const QString& name) {
    return readTextFile(":/" + name, 1 << 20).value_or(QString());
}

} // namespace

void Page::begin(const QString& title, const QString& style, const QString& script) {
    const QString code = script.isEmpty() ? QString() : resource(script);
    m_out << "<!doctype html>\n<html lang=en><meta charset=utf-8><meta http-equiv=Content-Security-Policy content=\""
             "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'";
    if (!code.isEmpty()) {
        m_out << "; script-src 'sha256-"
              << QCryptographicHash::hash(code.toUtf8(), QCryptographicHash::Sha256).toBase64() << '\'';
    }
    *this << "\"><meta http-equiv=x-dns-prefetch-control content=off>"
             "<meta name=viewport content='width=device-width, initial-scale=1'><title>"
          << title << "</title>\n";
    m_out << "<style>\n" << resource("page.css") << resource(style) << "</style>";
    if (!code.isEmpty()) {
        m_out << "<script type=module>" << code << "</script>";
    }
    m_out << "<main>\n";
}

void Page::end() {
    m_out << "</main></html>\n";
}

Page& Page::operator<<(const char* markup) {
    m_out << QString::fromUtf8(markup);
    return *this;
}

Page& Page::operator<<(const QString& text) {
    m_out << legalInMarkup(text).toHtmlEscaped();
    return *this;
}

QString legalInMarkup(const QString& text) {
    static const QRegularExpression illegal(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
    // The round trip mends half a surrogate pair, which cutting a text short can leave.
    return QString::fromUtf8(text.toUtf8()).replace(illegal, "�");
}

QString clipped(const QString& text, qsizetype most) {
    return text.size() > most ? text.left(most) + QObject::tr("… (%L1 more characters)").arg(text.size() - most) : text;
}

} // namespace pal
