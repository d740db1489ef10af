#include "core/model/server_error.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace pal {
namespace {

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;

int impliedStatus(const QJsonValue& code, const QString& kind) {
    static const QRegularExpression serverFault("server_error|api_error|unavailable|timeout");
    return code.toInt() >= 400               ? code.toInt()
           : kind.contains("rate_limit")     ? 429
           : kind.contains("overloaded")     ? 529
           : kind.contains("authentication") ? 401
           : kind.contains(serverFault)      ? 500
                                             : 400;
}

} // namespace

bool ServerError::isIn(const QJsonValue& document) {
    const QJsonValue error = document[u"error"];
    return error.isObject() || !error.toString().isEmpty();
}

ServerError ServerError::parse(int status, const QByteArray& body) {
    const QJsonDocument document = QJsonDocument::fromJson(body);
    const QJsonValue outer = document.isArray() ? document[0] : document.object();
    const QJsonValue fields = outer["error"].isObject() ? outer["error"] : outer;
    const QStringList kinds{fields["type"].toString(), fields["code"].toString(),
                            fields["details"]["error_code"].toString()};

    ServerError error{.status = status,
                      .message = fields["message"].toString(outer["error"].toString(outer["detail"].toString())),
                      .kind = kinds.join(' '),
                      .parameter = fields["param"].toString(),
                      .isWebPage = body.trimmed().startsWith('<')};
    if (error.message.isEmpty() && !error.isWebPage) {
        error.message = QString::fromUtf8(body);
    }
    if (status < 300) {
        error.status = impliedStatus(fields["code"], error.kind);
    }
    return error;
}

bool ServerError::isOutOfCredit() const {
    static const QRegularExpression code("insufficient_quota|credit_balance|_(spend|usage)_limit_(exceeded|reached)");
    static const QRegularExpression words("credit balance|(spend|usage) limit", anyCase);
    return status == 402 || kind.contains(code) || (status == 400 && message.contains(words));
}

bool ServerError::refusesKey() const {
    static const QRegularExpression words("(invalid|incorrect|valid) API key|API key (not valid|expired)", anyCase);
    return status == 401 || status == 403 || (status == 400 && message.contains(words));
}

bool ServerError::isNotFound() const {
    static const QRegularExpression words("not a valid model|invalid model", anyCase);
    return status == 404 || status == 405 || kind.contains("model_not_found") ||
           (status == 400 && message.contains(words));
}

bool ServerError::refusesShape() const {
    static const QRegularExpression about("not support tools|invalid schema|response_format|output_config|input_schema",
                                          QRegularExpression::CaseInsensitiveOption);
    return status == 400 && message.contains(about);
}

bool ServerError::overflowsContext() const {
    static const QRegularExpression words("context (length|size|window)|prompt is too long", anyCase);
    return status == 413 || kind.contains("context") || (!asksToSlowDown() && message.contains(words));
}

bool ServerError::mayPass() const {
    return !isOutOfCredit() && !overflowsContext() &&
           (status == 408 || status == 409 || status == 429 || status >= 500);
}

} // namespace pal
