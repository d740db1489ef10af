#pragma once

#include <QJsonObject>
#include <QProcess>

namespace pal::test {

/// Headless Chromium with one page, driven over its DevTools pipe. It can look up no host.
class Browser {
public:
    Browser();
    ~Browser();

    /// Shows the HTML from a file: URL.
    void open(const QByteArray& html);
    /// The value of a JavaScript expression, as text.
    QString value(const QString& expression);
    /// What a reader sees of the first element that matches.
    QString text(const QString& selector = "body");
    void press(const QString& key);
    void click(const QString& selector);
    QJsonObject call(const QString& method, const QJsonObject& parameters = {});

    /// Since `open`: each exception, breach of the page's policy, dialog, and request for another file.
    QStringList complaints;

private:
    QJsonObject receive();

    QProcess m_process;
    QByteArray m_received;
    QString m_session;
    int m_lastId = 0;
    bool m_loaded = false;
};

} // namespace pal::test
