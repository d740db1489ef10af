#include "tests/teach/browser.h"

#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QUrl>

namespace pal::test {

Browser::Browser() {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* folder : {"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"}) {
        environment.insert(folder, scratchPath({}));
    }
    m_process.setProcessEnvironment(environment);
    // Its own sandbox starts neither as root nor in most containers, and it opens only what the tests wrote.
    m_process.start("sh", {"-c", R"(exec chromium "$@" 3<&0 4>&1 </dev/null >&2)", "sh", "--headless", "--no-sandbox",
                           "--remote-debugging-pipe", "--user-data-dir=" + scratchPath("chromium"), "--no-first-run",
                           "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking",
                           "--disable-component-update", "--disable-extensions", "--disable-sync", "--no-proxy-server",
                           "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1366,900", "about:blank"});
    const QJsonValue page = call("Target.createTarget", {{"url", "about:blank"}}).value("targetId");
    m_session = call("Target.attachToTarget", {{"targetId", page}, {"flatten", true}}).value("sessionId").toString();
    for (const QString domain : {"Page", "Runtime", "Log", "Network"}) {
        call(domain + ".enable");
    }
}

Browser::~Browser() {
    m_process.closeWriteChannel(); // It ends with its pipe.
    if (!m_process.waitForFinished()) {
        m_process.kill();
        m_process.waitForFinished();
    }
}

QJsonObject Browser::receive() {
    constexpr int patience = 120'000;
    while (!m_received.contains('\0')) {
        if (!m_process.waitForReadyRead(patience)) {
            qFatal("Chromium does not answer. Is packaging/debian-test.txt installed?\n%s",
                   m_process.readAllStandardError().constData());
        }
        m_received += m_process.readAllStandardOutput();
    }
    const qsizetype end = m_received.indexOf('\0');
    const QJsonDocument message = QJsonDocument::fromJson(m_received.first(end));
    m_received.remove(0, end + 1);
    const QString event = message["method"].toString();
    m_loaded = m_loaded || event == "Page.loadEventFired";
    if (event == "Runtime.exceptionThrown" || event == "Log.entryAdded" || event == "Page.javascriptDialogOpening" ||
        (event == "Network.requestWillBeSent" && message["params"]["type"] != "Document" &&
         !message["params"]["request"]["url"].toString().startsWith("data:")) ||
        !message["error"].isUndefined()) {
        complaints << message.toJson(QJsonDocument::Compact);
    }
    return message.object();
}

QJsonObject Browser::call(const QString& method, const QJsonObject& parameters) {
    QJsonObject request{{"id", ++m_lastId}, {"method", method}, {"params", parameters}};
    if (!m_session.isEmpty()) {
        request["sessionId"] = m_session;
    }
    m_process.write(QJsonDocument(request).toJson(QJsonDocument::Compact) + '\0');
    while (true) {
        if (const QJsonObject message = receive(); message["id"] == m_lastId) {
            return message["result"].toObject();
        }
    }
}

void Browser::open(const QByteArray& html) {
    complaints.clear();
    m_loaded = false;
    call("Page.navigate",
         {{"url", QUrl::fromLocalFile(scratchFile(QString("page%1.html").arg(m_lastId), html)).toString()}});
    while (!m_loaded) {
        receive();
    }
}

QString Browser::value(const QString& expression) {
    const QJsonValue result = call("Runtime.evaluate", {{"expression", "String(" + expression + ")"}}).value("result");
    return result["value"].toString(result["description"].toString());
}

QString Browser::text(const QString& selector) {
    return value(QString("document.querySelector(`%1`).innerText").arg(selector));
}

void Browser::press(const QString& key) {
    for (const char* type : {"keyDown", "keyUp"}) {
        call("Input.dispatchKeyEvent", {{"type", type}, {"key", key}, {"code", key}});
    }
}

void Browser::click(const QString& selector) {
    const QString element = QString("document.querySelector(`%1`)").arg(selector);
    value(element + ".scrollIntoView({block: 'nearest'})");
    const auto middle = [&](const char* axis) {
        return value(QString("(box => %2)(%1.getBoundingClientRect())").arg(element, axis)).toDouble();
    };
    const double x = middle("box.x + box.width / 2");
    const double y = middle("box.y + box.height / 2");
    for (const char* type : {"mousePressed", "mouseReleased"}) {
        call("Input.dispatchMouseEvent", {{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"clickCount", 1}});
    }
}

} // namespace pal::test
