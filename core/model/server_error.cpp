#include "core/model/server_error.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace pal {
namespace {

int impliedStatus(const QJsonValue& code, const QString& kind) {
    if (code.toInt() >= 400) {
        return code.toInt();
    }
    static const QRegularExpression serverFault("server_error|overloaded|unavailable|timeout");
    return kind.contains("rate_limit") ? 429 : kind.contains(serverFault) ? 500 : 400;
}

} // namespace

ServerError ServerError::parse(int status, const QByteArray& body) {
    const QJsonDocument document = QJsonDocument::fromJson(body);
    const QJsonObject outer = document.isArray() ? document[0].toObject() : document.object();
    const QJsonObject fields = outer["error"].isObject() ? outer["error"].toObject() : outer;

    ServerError error{.status = status,
                      .message = fields["message"].toString(outer["error"].toString(outer["detail"].toString())),
                      .kind = fields["type"].toString() + ' ' + fields["code"].toString(),
                      .parameter = fields["param"].toString()};
    const bool isWebPage = body.trimmed().startsWith('<');
    if (error.message.isEmpty() && !isWebPage) {
        error.message = QString::fromUtf8(body);
    }
    if (status < 300) {
        error.status = impliedStatus(fields["code"], error.kind);
    }
    return error;
}

bool ServerError::isOutOfCredit() const {
    static const QRegularExpression exhausted("insufficient_quota|credit_balance|_(spend|usage)_limit_exceeded");
    return status == 402 || kind.contains(exhausted);
}

bool ServerError::mayPass() const {
    return !isOutOfCredit() && (status == 408 || status == 409 || status == 429 || status >= 500);
}

QString ServerError::advice() const {
    if (isOutOfCredit()) {
        return QObject::tr("Add credit to the account or raise its limit, or choose another model.");
    }
    if (status == 401 || status == 403) {
        return QObject::tr("Check that OPENAI_API_KEY holds a key for this server and model.");
    }
    if (status == 404 || status == 405) {
        return QObject::tr("Check the model's name, and the base URL, which usually ends in /v1.");
    }
    if (status == 413 || kind.contains("context")) {
        return QObject::tr("Shorten the template or the question, or choose a model with a longer context.");
    }
    return mayPass() ? QObject::tr("Try again in a while.")
                     : QObject::tr("Check the model's name and the template's settings.");
}

} // namespace pal
