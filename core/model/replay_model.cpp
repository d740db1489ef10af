#include "core/model/replay_model.h"

#include "core/base/files.h"
#include "core/model/model_errors.h"
#include "core/model/reply_text.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>

namespace pal {
namespace {

QString lookUpKey(QString question) {
    return question.replace("\r\n", "\n").replace('\r', '\n').trimmed().normalized(QString::NormalizationForm_C);
}

QJsonValue field(const QJsonObject& row, QLatin1StringView name) {
    for (auto entry = row.begin(); entry != row.end(); ++entry) {
        if (entry.key().compare(name, Qt::CaseInsensitive) == 0) {
            return entry.value();
        }
    }
    return {};
}

} // namespace

ReplayModel::ReplayModel(QString writtenBy, QHash<QString, QList<Reply>> repliesByQuestion)
    : m_writtenBy(std::move(writtenBy)) {
    for (auto&& [question, replies] : repliesByQuestion.asKeyValueRange()) {
        m_replies[lookUpKey(question)] << std::move(replies);
    }
}

Result<std::shared_ptr<ReplayModel>> ReplayModel::fromFile(const QString& path) {
    using namespace Qt::StringLiterals;
    const Result<QString> text = readTextFile(path, maxFileBytes);
    if (!text) {
        return tl::unexpected(text.error());
    }
    const QString advice = QObject::tr(R"(Each line must be like {"question": "...", "reply": "..."}.)");
    QHash<QString, QList<Reply>> replies;
    QString writtenBy;
    int number = 0;
    for (const QStringView line : qTokenize(*text, u'\n')) {
        ++number;
        if (line.trimmed().isEmpty()) {
            continue;
        }
        QJsonParseError parsing;
        const QJsonObject row = QJsonDocument::fromJson(line.toUtf8(), &parsing).object();
        const QJsonValue question = field(row, "question"_L1);
        const QJsonValue reply = field(row, "reply"_L1);
        if (!question.isString() || !reply.isString()) {
            const QString fault =
                parsing.error != QJsonParseError::NoError
                    ? QObject::tr("is not JSON (%1)").arg(parsing.errorString())
                    : QObject::tr("has no text for “%1”").arg(question.isString() ? "reply" : "question");
            return failure(QObject::tr("Line %1 of %2 %3. %4").arg(QString::number(number), path, fault, advice),
                           number);
        }
        // Unless every line names the same model, none can be credited with the whole file.
        const QString model = field(row, "model"_L1).toString();
        writtenBy = replies.isEmpty() || model == writtenBy ? model : QString();
        replies[lookUpKey(question.toString())] << Reply{reply.toString()};
    }
    if (replies.isEmpty()) {
        return failure(QObject::tr("%1 holds no replies. %2").arg(path, advice));
    }
    return std::make_shared<ReplayModel>(writtenBy.isEmpty() ? QFileInfo(path).fileName() : writtenBy,
                                         std::move(replies));
}

QString ReplayModel::name() const {
    if (m_writtenBy.isEmpty()) {
        return QObject::tr("no model (an illustration)");
    }
    const QString mark = QObject::tr(" (recorded)");
    return m_writtenBy.endsWith(mark) ? m_writtenBy : m_writtenBy + mark;
}

QCoro::Task<ModelResult> ReplayModel::complete(Request request, ReplyListener listener, std::stop_token stop) {
    if (stop.stop_requested()) {
        co_return modelCancelled();
    }
    const QList<Reply> replies = m_replies.value(lookUpKey(request.question));
    if (replies.isEmpty() && request.turn == 0) {
        co_return modelFailure(QObject::tr("The recording has no reply to this question. Ask one of its questions "
                                           "word for word, or choose another model."));
    }
    if (request.turn >= replies.size()) {
        co_return modelFailure(QObject::tr("The recording has no further reply to this question."),
                               ModelError::Kind::OutOfReplies);
    }
    Reply reply = replies[request.turn];
    if (!reply.failure.isEmpty()) {
        co_return modelFailure(reply.failure);
    }
    const QString whole = std::exchange(reply.text, cutAtStops(reply.text, request.sampling.stops));
    reply.truncated = reply.truncated && reply.text == whole;
    listener.onText(reply.text);
    co_return ModelResult(reply);
}

} // namespace pal
